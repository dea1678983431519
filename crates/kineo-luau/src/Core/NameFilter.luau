--!strict
-- Finds names in free text, by the rules in docs/recording.md: in any letter case, and as whole words.

local Letters = require("./Letters")
local Types = require("./Types")

-- A longer name is found only where it is the whole text. So is a number or a single letter of fewer bytes.
local LONGEST_INSIDE_TEXT, SHORTEST_INSIDE_TEXT = 256, 3

-- A place between two characters where a name may start or end, as the count of bytes before it.
type Boundary = { inText: number, inFolded: number }

local function fold(text: string): (string, { Boundary })
	local parts: { string }, boundaries: { Boundary } = {}, {}
	local size, wasInWord = 0, false
	for at, code in utf8.codes(text) do
		local isInWord = Letters.isPartOfWord(code)
		if not (wasInWord and isInWord) then
			table.insert(boundaries, { inText = at - 1, inFolded = size })
		end
		wasInWord = isInWord
		local part: string = Letters.fold(code)
		table.insert(parts, part)
		size += #part
	end
	table.insert(boundaries, { inText = #text, inFolded = size })
	return table.concat(parts), boundaries
end

local function isFoundInsideText(name: string): boolean
	local isLetterOrNumber = utf8.len(name) == 1 or string.match(name, "^%d+$") ~= nil
	return #name <= LONGEST_INSIDE_TEXT and not (#name < SHORTEST_INSIDE_TEXT and isLetterOrNumber)
end

return function(): Types.NameFilter
	-- The replacement for each hidden name, as it is spelled and folded; and every name, folded.
	local exact: { [string]: string }, hidden: { [string]: string }, known: { [string]: boolean } = {}, {}, {}
	local longest = 0

	local function add(name: string): string?
		if name == "" or not utf8.len(name) then
			return nil
		end
		local folded = fold(name)
		known[folded] = true
		longest = if isFoundInsideText(folded) then math.max(longest, #folded) else longest
		return folded
	end

	-- Where the longest name from the boundary `first` ends, and its replacement unless it is one to keep.
	local function longestAt(text: string, folded: string, boundaries: { Boundary }, first: number): (number?, string?)
		local start = boundaries[first]
		local ending: number?, replacement: string? = nil, nil
		for index = first + 1, #boundaries do
			local boundary = boundaries[index]
			if boundary.inFolded - start.inFolded > longest then
				break
			end
			local name = string.sub(folded, start.inFolded + 1, boundary.inFolded)
			if known[name] and isFoundInsideText(name) then
				ending = boundary.inText
				replacement = exact[string.sub(text, start.inText + 1, boundary.inText)] or hidden[name]
			end
		end
		return ending, replacement
	end

	-- Where names overlap, the first and then the longest counts. Bytes that are not text stay.
	local function apply(text: string): string
		if not utf8.len(text) then
			return text
		end
		local folded, boundaries = fold(text)
		if known[folded] then
			return exact[text] or hidden[folded] or text
		end
		-- The text is in `parts` up to `copied`, and belongs to a name up to `covered`.
		local parts: { string }, copied, covered = {}, 0, 0
		for index, start in boundaries do
			local ending, replacement = longestAt(text, folded, boundaries, index)
			if not ending or ending <= covered then
				continue
			end
			if replacement then
				table.insert(parts, string.sub(text, copied + 1, math.max(covered, start.inText)))
				table.insert(parts, if start.inText >= covered then replacement else "")
				copied = ending
			end
			covered = ending
		end
		return table.concat(parts) .. string.sub(text, copied + 1)
	end

	return {
		hide = function(name: string, replacement: string)
			local unpadded = string.match(name, "^[%z\1- ]*(.*[^%z\1- ])") or ""
			for _, spelling in { name, unpadded } do
				local folded = add(spelling)
				if folded then
					hidden[folded] = hidden[folded] or replacement
					exact[spelling] = exact[spelling] or replacement
				end
			end
		end,
		keep = function(name: string)
			add(name)
		end,
		isHidden = function(text: string): boolean
			return utf8.len(text) ~= nil and hidden[(fold(text))] ~= nil
		end,
		isSpelled = function(text: string): boolean
			return exact[text] ~= nil
		end,
		apply = apply,
	}
end
