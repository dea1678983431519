--!strict
--!native
-- The guess at whether one step of an entity is a teleport: the rule in docs/playback.md. Speeds are in metres a second.

local LOOKOUT = 12
local SHORTEST_JUMP = 100
local TOLERANCES_PER_METRE = 100
local SMALLEST_METRE = 1
local SLOWEST_JUMP = 6
local SLOWEST_BURST = 105
local FASTEST_CATCH_UP = 15
local LONGEST_REPEAT = 0.25
local NEAREST_MOVES = 2
local OUT_OF_LINE = 4
local FAR_OUT_OF_LINE = 8
local MOST_OTHER_JUMPS = 3

-- Gives the length and the seconds of each step that leads away on one side, and then nil.
export type Steps = () -> (number?, number)
type Side = {
	steps: number,
	longestOfNearest: number,
	longMoves: number,
	nearestLong: number,
	nearestShort: number,
	longestWait: number,
	hasCalmed: boolean,
}

local function look(length: number, seconds: number, metre: number, nextStep: Steps): Side
	local mayBeInBurst = length > SLOWEST_BURST * metre * seconds
	local side: Side = {
		steps = 0,
		longestOfNearest = 0,
		longMoves = 0,
		nearestLong = 0,
		nearestShort = 0,
		longestWait = 0,
		hasCalmed = false,
	}
	local moves, shortMovesInARow, standstill = 0, 0, 0
	for _ = 1, LOOKOUT do
		local otherLength, otherSeconds = nextStep()
		if not otherLength then
			break
		end
		side.steps += 1
		if otherLength == 0 then
			standstill += otherSeconds
			continue
		end
		-- What the entity did beyond a rest says nothing of this step.
		if standstill > LONGEST_REPEAT and length > FASTEST_CATCH_UP * metre * (seconds + standstill) then
			side.hasCalmed = true
			return side
		end

		-- A long step may go further than a short one at the same speed.
		local stretched = otherLength * math.max(seconds / otherSeconds, 1)
		local isLong = length <= FAR_OUT_OF_LINE * stretched
		moves += 1
		if moves <= NEAREST_MOVES then
			side.longestOfNearest = math.max(side.longestOfNearest, stretched)
			side.nearestLong += if isLong then 1 else 0
			side.nearestShort += if isLong then 0 else 1
		end
		if isLong then
			side.longMoves += 1
			side.longestWait = math.max(side.longestWait, standstill)
			shortMovesInARow = 0
		else
			shortMovesInARow += 1
		end
		standstill = 0

		side.hasCalmed = shortMovesInARow == NEAREST_MOVES
		local isNoBurst = not mayBeInBurst or side.longMoves > MOST_OTHER_JUMPS
		if side.hasCalmed or (isNoBurst and moves >= NEAREST_MOVES) then
			return side
		end
	end
	side.hasCalmed = side.steps == LOOKOUT or standstill > LONGEST_REPEAT
	return side
end

local function hasEnd(side: Side): boolean
	return side.hasCalmed or side.longMoves == 0
end

return function(length: number, seconds: number, tolerance: number, stepsBefore: Steps, stepsAfter: Steps): boolean
	local metre = math.max(TOLERANCES_PER_METRE * tolerance, SMALLEST_METRE)
	if length <= SHORTEST_JUMP * tolerance or length <= SLOWEST_JUMP * metre * seconds then
		return false
	end
	local before, after = look(length, seconds, metre, stepsBefore), look(length, seconds, metre, stepsAfter)
	if before.steps + after.steps == 0 then
		return false
	elseif length > OUT_OF_LINE * math.max(before.longestOfNearest, after.longestOfNearest) then
		return true
	end

	local isBrief = before.longMoves + after.longMoves <= MOST_OTHER_JUMPS
	local wait = math.max(before.longestWait, after.longestWait)
	local isPair = before.nearestLong + after.nearestLong == 1
		and before.nearestShort + after.nearestShort >= NEAREST_MOVES
	return (isPair or (isBrief and hasEnd(before) and hasEnd(after)))
		and length > SLOWEST_BURST * metre * (seconds + wait)
end
