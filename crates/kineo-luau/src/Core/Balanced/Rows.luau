--!strict
--!native
-- The rows of a frame, in squads of eight.

local Context = require("../Context")
local State = require("./State")
local T = require("./Tuning")
local Types = require("../Types")
local newMoves = require("./Moves")
local newUnusual = require("./Unusual")

local with: (number, number) -> number = Context.with
local topics: { [string]: number } = Context.topics

local SQUAD, SQUAD_CONTEXTS = 8, 32
-- An entity has a habit of repeats if it had one within 16 rows, which is all that its history holds.
local HISTORY = 2 ^ 16
local OLDEST_AGE = 3
-- A cut and a respawn are the lowest two bits of the marks.
local TRANSIENT_MARKS = 4

type Waking = { row: Types.BalancedRow, restless: number, isRepeat: boolean, isExplained: boolean }

-- Gives what codes a frame's rows. After a gap, they are all coded afresh.
return function(coder: Types.BalancedCoder): (seats: { Types.Seat }, isGap: boolean) -> ()
	local shape, kinds, quick = coder.shape, coder.plan.kinds, coder.counters.quick
	local moves, unusual = newMoves(coder), newUnusual(coder)
	local firstMark = shape.firstMark + 1
	local wakings: { Waking } = {}

	-- Encoding only: gives whether a row is unusual, and whether it is a repeat.
	local function examine(row: Types.BalancedRow): (boolean, boolean)
		local body, wanted = row.body, coder.points
		local isUnusual, hasMoved = false, false
		for index, point in body.points do
			if point ~= wanted[row.base + index] then
				isUnusual = isUnusual or not body.live[index]
				hasMoved = hasMoved or kinds[index] == "axis" or kinds[index] == "chart"
			end
		end
		for index, blob in row.seat.blobs do
			isUnusual = isUnusual or blob ~= coder.blobs[row.base // shape.width * #shape.blobs + index]
		end
		local isRepeat = body.isFast and not hasMoved
		return isUnusual or (isRepeat and body.repeats == 0), isRepeat
	end

	local function codeIsRepeat(body: Types.BalancedBody, wanted: boolean): boolean
		local situation = 2 * (body.repeats % 64) + (if body.repeats > 0 then 1 else 0)
		return quick(T.OFTEN, with(topics.RepeatByRow, situation), wanted)
	end

	local function codeLive(row: Types.BalancedRow, isRepeat: boolean)
		local body, changes = row.body, if isRepeat then 1 else 0
		for _, cell in shape.discrete do
			if not body.live[cell + 1] then
				continue
			end
			local discrete, old, wanted =
				body.discretes[cell + 1], body.points[cell + 1], coder.points[row.base + cell + 1] or 0
			local byChanges = with(topics.Changes, changes)
			if quick(T.SOMETIMES, with(byChanges, 4 * cell + math.min(discrete.age, OLDEST_AGE)), wanted ~= old) then
				body.points[cell + 1], changes =
					coder.counters.change(discrete, cell, old, wanted), with(byChanges, cell)
			else
				discrete.age += 1
				State.setLive(body, cell, discrete.age < T.LIVE_ROWS[2])
			end
		end

		body.repeats = (2 * body.repeats + (if isRepeat then 1 else 0)) % HISTORY
		if not isRepeat then
			moves.queue(row)
		end
	end

	local function codeUsual(row: Types.BalancedRow, wantsRepeat: boolean)
		local body = row.body
		body.restless = 0
		if body.liveCells == 0 then
			body.sampled = coder.now
		else
			codeLive(row, body.isFast and body.repeats > 0 and codeIsRepeat(body, wantsRepeat))
		end
	end

	local function codeUnusual(row: Types.BalancedRow, wantsRepeat: boolean)
		local body, restless = row.body, row.body.restless
		body.restless = 0
		local isExplained: boolean = unusual.rarities(row)
		if body.points[firstMark] % TRANSIENT_MARKS ~= 0 then
			unusual.afresh(row)
			return
		end

		local isRepeat = body.isFast and codeIsRepeat(body, wantsRepeat)
		if not isRepeat and unusual.charts(row) then
			isExplained = true
		end
		table.insert(wakings, { row = row, restless = restless, isRepeat = isRepeat, isExplained = isExplained })
		codeLive(row, isRepeat)
	end

	local function codeSquad(seats: { Types.Seat }, first: number, isGap: boolean)
		local rows: { Types.BalancedRow }, restless = {}, 0
		-- Bit `n` of each of these is for the squad's row `n`, from 1.
		local wantedUnusual, wantedRepeats = 0, 0
		for index = first, math.min(first + SQUAD - 1, #seats) do
			local seat = seats[index]
			local body: Types.BalancedBody = if seat.arrived
				then State.body(table.create(shape.width, 0), 0)
				else seat.body
			body.points[firstMark] -= body.points[firstMark] % TRANSIENT_MARKS
			table.insert(rows, { seat = seat, body = body, base = (index - 1) * shape.width })
			if not seat.arrived and not isGap then
				restless = bit32.bor(restless, body.restless)
				if coder.model.encoding then
					local isUnusual, isRepeat = examine(rows[#rows])
					wantedUnusual += if isUnusual then bit32.lshift(1, #rows) else 0
					wantedRepeats += if isRepeat then bit32.lshift(1, #rows) else 0
				end
			end
		end

		local bySquad = with(topics.Squad, 4 * math.min(first // SQUAD, SQUAD_CONTEXTS - 1) + restless)
		local hasUnusual = quick(if restless == 0 then T.SOMETIMES else T.EVEN, bySquad, wantedUnusual > 0)
		local others = 0
		for member, row in rows do
			local bit, body = bit32.lshift(1, member), row.body
			if row.seat.arrived or isGap then
				unusual.rarities(row)
				unusual.afresh(row)
			elseif
				hasUnusual
				and quick(
					T.OFTEN,
					with(topics.Unusual, 8 * body.liveCells + 2 * body.restless + others),
					bit32.btest(wantedUnusual, bit)
				)
			then
				others = 1
				codeUnusual(row, bit32.btest(wantedRepeats, bit))
			else
				codeUsual(row, bit32.btest(wantedRepeats, bit))
			end
		end
	end

	return function(seats: { Types.Seat }, isGap: boolean)
		for first = 1, #seats, SQUAD do
			codeSquad(seats, first, isGap)
			moves.flushIfFull()
		end
		moves.flush()

		for _, waking in wakings do
			unusual.wakes(waking.row, waking.restless, waking.isRepeat, waking.isExplained)
		end
		table.clear(wakings)
	end
end
