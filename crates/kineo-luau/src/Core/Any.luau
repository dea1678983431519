--!strict
-- The JSON of an `any` field, as a Luau value.

local Json = require("./Json")
local Types = require("./Types")

-- A game's value nests up to 64 deep, and a level of it takes up to three of JSON's: `{"$map":[[`.
local MOST_DEPTH = 3 * 65
-- As tables, JSON takes up to about 30 times as much memory as its text.
local MOST_BYTES = 2 ^ 20
local LARGEST_EXACT = 2 ^ 53
local FLOATS: { [string]: number? } = { NaN = 0 / 0, Infinity = math.huge, ["-Infinity"] = -math.huge }

-- A whole number stays as its digits where a number cannot hold it, as an id does.
local function numberOf(literal: string): Types.Whole
	local number = tonumber(literal) :: number
	local isWhole = string.match(literal, "^-?%d+$") ~= nil
	return if isWhole and math.abs(number) >= LARGEST_EXACT then literal else number
end

local function mapOf(entries: any): any
	local map: { [any]: any } = {}
	for _, entry in entries do
		local key = entry[1]
		-- A table has no place for the keys nil and NaN.
		if key ~= nil and key == key then
			map[key] = entry[2]
		end
	end
	return table.freeze(map)
end

-- An object with one special key stands for what JSON cannot hold.
local function objectOf(members: { [string]: any }, onlyKey: string?): any
	if onlyKey == "$float" then
		return assert(FLOATS[members["$float"]], "a float is malformed")
	elseif onlyKey == "$some" then
		return members["$some"]
	elseif onlyKey == "$map" then
		return mapOf(members["$map"])
	end
	return table.freeze(members)
end

local function parse(json: string): any
	local at = 1

	local function peek(): string
		at = string.find(json, "[^ \t\r\n]", at) or #json + 1
		return string.sub(json, at, at)
	end

	local function take(word: string): boolean
		peek()
		local isThere = string.sub(json, at, at + #word - 1) == word
		at += if isThere then #word else 0
		return isThere
	end

	local function expect(mark: string)
		assert(take(mark), "a mark is missing")
	end

	local function readText(): string
		assert(peek() == '"', "a string is missing")
		local text: string?, after: number = Json.readString(json, at)
		at = after
		return (assert(text, "a string is malformed"))
	end

	-- Calls `readItem` with 1, 2 and so on, up to the closing mark. Returns how many items there were.
	local function readItems(closer: string, readItem: (number) -> ()): number
		local count = 0
		while not take(closer) do
			if count > 0 then
				expect(",")
			end
			count += 1
			readItem(count)
		end
		return count
	end

	local function readValue(depth: number): any
		assert(depth <= MOST_DEPTH, "it is nested too deeply")
		if peek() == '"' then
			return readText()
		elseif take("[") then
			local items: { any } = {}
			readItems("]", function(index: number)
				items[index] = readValue(depth + 1)
			end)
			return table.freeze(items)
		elseif take("{") then
			local members: { [string]: any } = {}
			local key = ""
			local count = readItems("}", function()
				key = readText()
				expect(":")
				members[key] = readValue(depth + 1)
			end)
			return objectOf(members, if count == 1 then key else nil)
		elseif take("true") then
			return true
		elseif take("false") then
			return false
		elseif take("null") then
			return nil
		end
		local literal: string = assert(Json.readNumber(json, at), "a value is malformed")
		at += #literal
		return numberOf(literal)
	end

	local value = readValue(0)
	assert(peek() == "", "it goes on after its value")
	return value
end

-- Most values are the same from one frame to the next. So they are shared, and that is why their tables are frozen.
local recent: { [string]: { value: any }? } = setmetatable({}, { __mode = "v" }) :: any

-- Returns nil for text that is not such JSON.
return function(json: string): any
	local known = recent[json]
	if known then
		return known.value
	end
	if #json > MOST_BYTES then
		error(
			`an "any" value of {#json} bytes is over the limit of {MOST_BYTES}; filter its track out with kineo clip`,
			0
		)
	end
	local isValid, parsed = pcall(parse, json)
	local value = if isValid then parsed else nil
	recent[json] = { value = value }
	return value
end
