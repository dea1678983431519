--!strict
--!native
-- The curves between samples. Each function takes four samples, of which the outer two may be missing.

local Rotation = require("./Rotation")

local multiply: ({ number }, { number }) -> { number } = Rotation.multiply

local Curve = {}

-- A cubic is monotone if its end slopes lie between zero and three times its mean slope.
local function limit(slope: number, mean: number): number
	return math.min(math.max(slope, math.min(3 * mean, 0)), math.max(3 * mean, 0))
end

local function slope(own: number, neighbour: number, span: number): number
	return limit(limit((own * span + neighbour / span) / (span + 1), own), neighbour / span)
end

-- Gives how much of the middle one of three changes has happened at `time`. `before` and `after` are the outer times.
function Curve.new(
	mode: string,
	before: number?,
	from: number,
	to: number,
	after: number?,
	time: number
): (number, number, number) -> number
	local t = (time - from) / (to - from)
	return function(earlier: number, change: number, later: number): number
		local eased = change * t * t * (3 - 2 * t)
		if mode ~= "cubic" then
			return if mode == "linear" then change * t else eased
		end
		local start = if before then slope(change, earlier, (from - before) / (to - from)) else nil
		local finish = if after then slope(change, later, (after - to) / (to - from)) else nil
		-- With one neighbour the curve is the parabola through all three samples, as far as that is monotone.
		local first = start or (if finish then limit(2 * change - finish, change) else change)
		local second = finish or (if start then limit(2 * change - start, change) else change)
		return eased + t * (1 - t) * (first * (1 - t) - second * t)
	end
end

type Advance = (number, number, number) -> number

function Curve.vector(
	advance: Advance,
	before: { number }?,
	from: { number },
	to: { number },
	after: { number }?
): { number }
	local result: { number } = {}
	for axis, start in from do
		local finish = to[axis]
		local moved = advance(
			if before then start - before[axis] else 0,
			finish - start,
			if after then after[axis] - finish else 0
		)
		result[axis] = math.clamp(start + moved, math.min(start, finish), math.max(start, finish))
	end
	return result
end

-- By the shorter arc. The result is not wrapped.
function Curve.angle(
	advance: Advance,
	before: { number }?,
	from: { number },
	to: { number },
	after: { number }?,
	turn: number
): number
	local function arc(one: { number }?, other: { number }?): number
		local change = if one and other then other[1] - one[1] else 0
		return if math.abs(change) <= turn / 2 then change else change - turn * math.round(change / turn)
	end
	return from[1] + advance(arc(before, from), arc(from, to), arc(to, after))
end

-- The shorter turn from one rotation to another: an axis, as long as half the angle.
local function turnBetween(from: { number }?, to: { number }?): { number }
	local q = if from and to then multiply(to, { -from[1], -from[2], -from[3], from[4] }) else { 0, 0, 0, 1 }
	local sine = math.sqrt(q[1] * q[1] + q[2] * q[2] + q[3] * q[3])
	local side = if q[4] ~= 0 then q[4] elseif q[1] ~= 0 then q[1] elseif q[2] ~= 0 then q[2] else q[3]
	local scale = if sine == 0 then 0 else math.atan2(sine, math.abs(q[4])) / sine * math.sign(side)
	return { q[1] * scale, q[2] * scale, q[3] * scale }
end

function Curve.rotation(
	advance: Advance,
	before: { number }?,
	from: { number },
	to: { number },
	after: { number }?
): { number }
	local earlier, across, later = turnBetween(before, from), turnBetween(from, to), turnBetween(to, after)
	local x, y, z =
		advance(earlier[1], across[1], later[1]),
		advance(earlier[2], across[2], later[2]),
		advance(earlier[3], across[3], later[3])
	local half = math.sqrt(x * x + y * y + z * z)
	if half == 0 or (from[1] == to[1] and from[2] == to[2] and from[3] == to[3] and from[4] == to[4]) then
		return from
	end
	local scale = math.sin(half) / half
	return multiply({ x * scale, y * scale, z * scale, math.cos(half) }, from)
end

return Curve
