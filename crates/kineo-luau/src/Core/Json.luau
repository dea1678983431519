--!strict
-- Changing the values in a JSON text, and no other byte of it. The core has no HttpService, which would not keep those.

local Types = require("./Types")

local BYTE_ORDER_MARK = "\u{FEFF}"
local REPLACEMENT_CHARACTER = 0xFFFD
local FIRST_HIGH_SURROGATE, FIRST_LOW_SURROGATE, LAST_SURROGATE = 0xD800, 0xDC00, 0xDFFF
local UNESCAPES: { [string]: string } =
	{ ['"'] = '"', ["\\"] = "\\", ["/"] = "/", b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }
local ESCAPES: { [string]: string } =
	{ ['"'] = '\\"', ["\\"] = "\\\\", ["\b"] = "\\b", ["\f"] = "\\f", ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t" }
local CLOSERS: { [string]: string } = { ["{"] = "}", ["["] = "]" }
local WORDS: { [string]: string } = { t = "true", f = "false", n = "null" }

type Token = Types.JsonToken

local function codeUnit(json: string, at: number): number?
	return tonumber(string.match(json, "^\\u(%x%x%x%x)", at) or "", 16)
end

-- The character of the escape at `at`, and where the text goes on.
local function readEscape(json: string, at: number): (string?, number)
	local high, low = codeUnit(json, at), codeUnit(json, at + 6)
	if not high then
		return UNESCAPES[string.sub(json, at + 1, at + 1)], at + 2
	elseif high < FIRST_HIGH_SURROGATE or high > LAST_SURROGATE then
		return utf8.char(high), at + 6
	elseif high < FIRST_LOW_SURROGATE and low and low >= FIRST_LOW_SURROGATE and low <= LAST_SURROGATE then
		return utf8.char(0x10000 + (high - FIRST_HIGH_SURROGATE) * 0x400 + low - FIRST_LOW_SURROGATE), at + 12
	end
	return utf8.char(REPLACEMENT_CHARACTER), at + 6
end

local function readString(json: string, first: number): (string?, number)
	local parts: { string }, at = {}, first + 1
	while true do
		local stop = string.find(json, '[%z\1-\31"\\]', at) or #json + 1
		table.insert(parts, string.sub(json, at, stop - 1))
		local mark = string.sub(json, stop, stop)
		if mark == '"' then
			return table.concat(parts), stop + 1
		end
		local character, after = readEscape(json, stop)
		if mark ~= "\\" or not character then
			return nil, stop
		end
		table.insert(parts, character)
		at = after
	end
end

local function readNumber(json: string, first: number): string?
	local whole = string.match(json, "^-?[1-9]%d*", first) or string.match(json, "^-?0", first)
	if not whole then
		return nil
	end
	local fraction = string.match(json, "^%.%d+", first + #whole) or ""
	return whole .. fraction .. (string.match(json, "^[eE][-+]?%d+", first + #whole + #fraction) or "")
end

local Json = {}

Json.readString = readString
Json.readNumber = readNumber

-- The keys, strings and numbers of the JSON value that runs from `start` to the end; or nil if that is no such value.
function Json.valueTokens(json: string, start: number): { Token }?
	local tokens: { Token }, closers: { string } = {}, {}
	local at = start

	local function peek(): string
		at = string.find(json, "[^ \t\r\n]", at) or #json + 1
		return string.sub(json, at, at)
	end

	local function take(mark: string): boolean
		local isThere = peek() == mark
		at += if isThere then 1 else 0
		return isThere
	end

	local function add(kind: string, value: string?, after: number): boolean
		if value then
			table.insert(tokens, { kind = kind, value = value, first = at, after = after })
			at = after
		end
		return value ~= nil
	end

	local function takeScalar(): boolean
		local mark = peek()
		local word: string? = WORDS[mark]
		if word then
			at += #word
			return string.sub(json, at - #word, at - 1) == word
		elseif mark == '"' then
			return add("text", readString(json, at))
		end
		local number = readNumber(json, at)
		return add("number", number, at + #(number or ""))
	end

	-- Each turn takes one member, or opens it if it is an object or an array.
	repeat
		if closers[#closers] == "}" and not (peek() == '"' and add("key", readString(json, at)) and take(":")) then
			return nil
		end
		local closer: string? = CLOSERS[peek()]
		at += if closer then 1 else 0
		if closer and not take(closer) then
			table.insert(closers, closer)
			continue
		elseif not closer and not takeScalar() then
			return nil
		end
		while #closers > 0 and take(closers[#closers]) do
			table.remove(closers)
		end
		if #closers > 0 and not take(",") then
			return nil
		end
	until #closers == 0
	return if peek() == "" then tokens else nil
end

-- The same for a JSON object or array; or nil if the text is anything else.
function Json.tokens(json: string): { Token }?
	local start = if string.sub(json, 1, #BYTE_ORDER_MARK) == BYTE_ORDER_MARK then #BYTE_ORDER_MARK + 1 else 1
	local isStructured = string.find(json, "^[ \t\r\n]*[{[]", start) ~= nil
	return if isStructured then Json.valueTokens(json, start) else nil
end

local function quoted(text: string): string
	local escaped = string.gsub(text, '[%z\1-\31"\\]', function(character: string): string
		return ESCAPES[character] or string.format("\\u%04x", string.byte(character))
	end)
	return `"{escaped}"`
end

-- Gives each of the text's `tokens` the value that `change` makes of it.
function Json.rewrite(json: string, tokens: { Token }, change: (token: Token) -> string): string
	local parts: { string }, uncopied = {}, 1
	for _, token in tokens do
		local value = change(token)
		if value ~= token.value then
			table.insert(parts, string.sub(json, uncopied, token.first - 1))
			table.insert(parts, if token.kind == "number" then value else quoted(value))
			uncopied = token.after
		end
	end
	return table.concat(parts) .. string.sub(json, uncopied)
end

return Json
