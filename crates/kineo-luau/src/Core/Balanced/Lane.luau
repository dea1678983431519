--!strict
--!native
-- One axis of one entity: forecasts its next move, and learns from it.

local T = require("./Tuning")
local Types = require("../Types")

local FASTEST, LONGEST_MOVE = 2 ^ 21, 2 ^ 13
local QUICK_LAG: number, CALM_LAG: number = T.LAG[1], T.LAG[2]
local QUICK_SMALL: number, CALM_SMALL: number = T.SMALL_GAIN[1], T.SMALL_GAIN[2]
local QUICK_WIDE: number, CALM_WIDE: number = T.WIDE_GAIN[1], T.WIDE_GAIN[2]
local PUSH_KEPT: number, PUSH_GAIN: number = T.PUSH_KEPT, T.PUSH_GAIN
local MISS_FLOOR: number, SHARE_GAIN: number = T.MISS_FLOOR, T.SHARE_GAIN
local SHORT_RATE: number, SHORT_WEIGHT: number = T.SHORT_RATE, T.SHORT_WEIGHT
local TRACK_DIVISOR: number, LONG_DIVISOR: number = 2 ^ T.TRACK_SHIFT, 2 ^ T.LONG_SHIFT
local LEVEL_ZERO: number, LONG_STILL: number = T.LEVEL_ZERO, T.LONG_STILL
local TELEPORT_FLOOR: number, TELEPORT_MISSES: number = T.TELEPORT[1], T.TELEPORT[2]

local Lane = {}

-- The same as `Tables.log2`. A local copy can be inlined.
local function log2(value: number): number
	local fraction, exponent = math.frexp(value)
	return 256 * exponent + math.floor(512 * fraction) - 512
end

-- The lane of an axis that was dormant, and has just moved by so many cells.
function Lane.start(cells: number): Types.BalancedLane
	local velocity = 256 * math.clamp(cells, -LONGEST_MOVE, LONGEST_MOVE)
	local miss: number = T.FIRST_MISS + math.abs(velocity) // 16
	return {
		p1 = 0,
		v1 = velocity,
		e1 = 0,
		p2 = 0,
		v2 = velocity,
		e2 = 0,
		acceleration = 0,
		short = miss,
		long = miss,
		still = 0,
		step1 = 0,
		step2 = 0,
		mean = 0,
		shift = 0,
		centre = 0,
		symbol = 0,
		move = 0,
	}
end

-- Carries a lane over to another rotation chart, on which it runs in the direction `sign`.
function Lane.redirect(lane: Types.BalancedLane, sign: number)
	lane.v1, lane.v2, lane.acceleration = sign * lane.v1, sign * lane.v2, sign * lane.acceleration
	lane.p1, lane.p2, lane.still = 0, 0, 0
end

-- Leaves a forecast in the lane, and gives the number of its table. `ratio` is this time step over the last.
function Lane.forecast(lane: Types.BalancedLane, ratio: number): number
	local step1 = math.clamp(lane.v1 * ratio // 256, -FASTEST, FASTEST)
	local step2 = math.clamp(lane.v2 * ratio // 256, -FASTEST, FASTEST)
	local calmMean = lane.p2 + step2
	local apart = lane.p1 + step1 - calmMean
	local lead = log2(lane.e2 + MISS_FLOOR) - log2(lane.e1 + MISS_FLOOR)
	local mean = calmMean + apart * math.clamp(128 + lead * SHARE_GAIN // 4, 0, 256) // 256

	local doubts = lane.short * SHORT_WEIGHT + lane.long + math.abs(step1 - lane.v1) + math.abs(apart)
	local level = math.max(log2(doubts // 8 + MISS_FLOOR) - LEVEL_ZERO, 0) // 128
	local shift = math.max(level - 6, 0) // 2
	local place = bit32.rshift(math.abs(mean) + 128, 6 + shift)
	local centre = place // 4
	lane.step1, lane.step2, lane.mean, lane.shift, lane.centre = step1, step2, mean, shift, centre

	local kind = if shift == 0 then 4 * level + math.min(centre, 3) else 4 * (8 + level % 2) + shift // 4
	local stillness = math.min(lane.still, 2) + (if lane.still >= LONG_STILL then 1 else 0)
	return 16 * kind + 4 * (place % 4) + stillness
end

-- Learns from the lane's `move`. Gives whether that was a teleport, and by how much it passed the forecast.
function Lane.learn(lane: Types.BalancedLane): (boolean, number)
	local moved = 256 * math.clamp(lane.move, -LONGEST_MOVE, LONGEST_MOVE)
	local excess = moved - lane.mean
	local miss = math.abs(excess)
	local hasTeleported = miss > TELEPORT_FLOOR + TELEPORT_MISSES * lane.short
	lane.still = if moved == 0 then lane.still + 1 else 0
	lane.short += (miss - lane.short) * SHORT_RATE // 8
	lane.long += (miss - lane.long) // LONG_DIVISOR

	local miss1 = moved - lane.p1 - lane.step1
	local small1 = math.clamp(miss1, -256, 256)
	local acceleration = (lane.acceleration * PUSH_KEPT + miss1 * PUSH_GAIN + 2) // 4
	local correction1 = (small1 * QUICK_SMALL + (miss1 - small1) * QUICK_WIDE + 2) // 4
	lane.acceleration = acceleration
	lane.v1 = math.clamp(lane.step1 + acceleration + correction1, -FASTEST, FASTEST)
	lane.p1 = -(small1 * QUICK_LAG // 8)
	lane.e1 += (math.abs(miss1) - lane.e1) // TRACK_DIVISOR

	local miss2 = moved - lane.p2 - lane.step2
	local small2 = math.clamp(miss2, -256, 256)
	local correction2 = (small2 * CALM_SMALL + (miss2 - small2) * CALM_WIDE + 2) // 4
	lane.v2 = math.clamp(lane.step2 + correction2, -FASTEST, FASTEST)
	lane.p2 = -(small2 * CALM_LAG // 8)
	lane.e2 += (math.abs(miss2) - lane.e2) // TRACK_DIVISOR
	return hasTeleported, excess
end

return Lane
