--!strict
-- Letter case in every script, which Luau's own string functions know only for ASCII.

local Cases = require("./Cases")

local SHARP_S, CAPITAL_SHARP_S, DOTTED_CAPITAL_I = 0xDF, 0x1E9E, 0x130
local FIRST_COMBINING_MARK, LAST_COMBINING_MARK = 0x300, 0x36F
local ZERO, NINE = 0x30, 0x39

local folds: { [number]: string } = { [SHARP_S] = "ss", [CAPITAL_SHARP_S] = "ss", [DOTTED_CAPITAL_I] = "i" }
for at = 1, #Cases.FOLDS, 4 do
	local first, last, stride, shift = table.unpack(Cases.FOLDS, at, at + 3)
	for code = first, last, stride do
		folds[code] = folds[code] or utf8.char(code + shift)
	end
end

local Letters = {}

-- The form that a character has in common with its other cases.
function Letters.fold(code: number): string
	return folds[code] or utf8.char(code)
end

-- Scripts without case often have no spaces either, so a name may end anywhere in them.
function Letters.isPartOfWord(code: number): boolean
	if (code >= ZERO and code <= NINE) or (code >= FIRST_COMBINING_MARK and code <= LAST_COMBINING_MARK) then
		return true
	end
	for at = 1, #Cases.CASED, 2 do
		if code <= Cases.CASED[at + 1] then
			return code >= Cases.CASED[at]
		end
	end
	return false
end

return Letters
