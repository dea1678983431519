--!strict
--!native
-- Quick decisions, and the numbers and discrete cells that are coded with them.

local Context = require("../Context")
local T = require("./Tuning")
local Types = require("../Types")
local Whole = require("../Whole")

local with: (number, number) -> number = Context.with
local topics: { [string]: number } = Context.topics
local wrap: (number) -> number = Whole.wrap

local COUNTERS, SUCCESSORS = 2 ^ 14, 2 ^ 12
local MOST_SEEN = 255

return function(model: Types.Model): Types.Counters
	-- A counter is a u16 probability, then a u16 count. A successor is an i32.
	local counters, successors = buffer.create(4 * COUNTERS), buffer.create(4 * SUCCESSORS)
	local bit = model.bit

	local function quick(chance: number, context: number, wanted: boolean): boolean
		local at = 4 * (context // (2 ^ 32 / COUNTERS))
		local seen = buffer.readu16(counters, at + 2)
		local probability = if seen == 0 then chance else buffer.readu16(counters, at)
		local isTrue = bit(probability, wanted)
		local goal = if isTrue then 65535 else 1
		buffer.writeu16(counters, at, probability + (goal - probability) * (32768 // (seen + 2)) // 32768)
		buffer.writeu16(counters, at + 2, math.min(seen + 1, MOST_SEEN))
		return isTrue
	end

	-- Codes the position of the top bit of `wanted`, which is read as 32 bits.
	local function topBit(context: number, wanted: number): number
		local wantedTop, top = 31 - bit32.countlz(wanted), 0
		while top < 28 and quick(T.OFTEN, with(context, top + 4), wantedTop >= top + 4) do
			top += 4
		end
		for stride = 2, 1, -1 do
			top += if quick(T.EVEN, with(context, top + stride), wantedTop >= top + stride) then stride else 0
		end
		return top
	end

	local function magnitude(context: number, wanted: number): number
		local top = topBit(context, wanted)
		return 2 ^ top + model.raw(top, wanted)
	end

	local function codeBits(cell: number, old: number, wanted: number): number
		local top = topBit(with(with(topics.TopBit, cell), bit32.countlz(old)), bit32.bxor(old, wanted))
		local prefix = old // 2 ^ top
		prefix += 1 - 2 * (prefix % 2)
		local byCell = with(topics.BitByPrefix, cell)
		for place = top - 1, 0, -1 do
			local isSet = quick(T.EVEN, with(with(byCell, place), prefix), wanted // 2 ^ place % 2 == 1)
			prefix = 2 * prefix + (if isSet then 1 else 0)
		end
		return wrap(prefix)
	end

	-- Codes the value that replaces `old` in a discrete cell.
	local function change(discrete: Types.BalancedDiscrete, cell: number, old: number, wanted: number): number
		local at = 4 * (with(with(with(topics.Successor, old), cell), 0) // (2 ^ 32 / SUCCESSORS))
		local successor = buffer.readi32(successors, at)
		local jump = if successor ~= 0 then successor else discrete.jump
		local situation = 4 * discrete.hits
			+ (if successor ~= 0 then 2 else 0)
			+ (if jump == discrete.jump then 1 else 0)
		local guess = wrap(old + jump)
		local isHit = jump ~= 0 and quick(T.OFTEN, with(with(topics.Guess, situation), cell), wanted == guess)
		local new = if isHit then guess else codeBits(cell, old, wanted)

		discrete.age, discrete.jump = 0, wrap(new - old)
		discrete.hits = (2 * discrete.hits + (if isHit then 1 else 0)) % 4
		buffer.writei32(successors, at, discrete.jump)
		return new
	end

	return { quick = quick, magnitude = magnitude, change = change }
end
