--!strict
--!native
-- The trained tables, as the range coder needs them. Each is worked out when it is first used.

local weights: string = require("./Weights")

local SYMBOLS, TOTAL, MIDDLE = 16, 32768, 7

local Shares = {}

Shares.TOTAL = TOTAL

local lines: { string }? = nil
local tables: { [number]: { number }? } = {}

local function build(number: number): { number }
	lines = lines or string.split(weights, "\n")
	local list: { number }, sum = {}, 0
	for digits in string.gmatch((lines :: { string })[number + 1], "%d+") do
		local logarithm = tonumber(digits) :: number
		table.insert(list, (4 + logarithm % 4) * 2 ^ (logarithm // 4))
		sum += list[#list]
	end

	local left = TOTAL
	for index, weight in list do
		list[index] = 1 + weight * (TOTAL - SYMBOLS) // sum
		left -= list[index]
	end
	list[MIDDLE + 1] += left

	local starts: { number } = { 0 }
	for index, share in list do
		starts[index + 1] = starts[index] + share
	end
	tables[number] = starts
	return starts
end

-- Where each symbol's share starts, from symbol 0, and then where the last one ends.
function Shares.starts(number: number): { number }
	return tables[number] or build(number)
end

return Shares
