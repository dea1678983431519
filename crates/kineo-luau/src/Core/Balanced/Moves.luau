--!strict
--!native
-- The moves of the live axes, which wait in a queue and are then coded in batches.

local Context = require("../Context")
local Lane = require("./Lane")
local Shape = require("../Shape")
local Shares = require("./Shares")
local State = require("./State")
local T = require("./Tuning")
local Types = require("../Types")
local Whole = require("../Whole")

local forecast: (Types.BalancedLane, number) -> number = Lane.forecast
local learn: (Types.BalancedLane) -> (boolean, number) = Lane.learn
local startsOf: (number) -> { number } = Shares.starts
local TOTAL: number = Shares.TOTAL

local BATCH = 32
local LOWEST, MIDDLE, HIGHEST, STOP = 0, 7, 14, 15
-- For symbols 1 to 13: the lowest bin, counted from the middle, and the bits that count the symbol's bins.
local FIRST_BINS: { number } = { -17, -9, -5, -3, -2, -1, 0, 1, 2, 3, 4, 6, 10 }
local BIN_BITS: { number } = { 3, 2, 1, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3 }
local LAST_NEAR_BIN = 17
-- For each distance from the middle bin, from 0, how far its symbol is from the middle one.
local REACHES: { number } = { 0, 1, 2, 3, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 6, 6, 6, 6, 7 }
local LONGEST_STEP, STEADY_WITHIN, LARGEST_RATIO, FULL_PULL = 2 ^ 23, 64, 1023, 4096
local FAST_MOVE: number, TELLING_MOVE: number, LIVE_ROWS: number = T.FAST_MOVE, T.TELLING_MOVE, T.LIVE_ROWS[1]

-- One group of one row. `which` says which of the two pulls its step was estimated with.
type Task = { body: Types.BalancedBody, base: number, axes: { number }, ratio: number, lesson: number, which: number }
export type Moves = { queue: (row: Types.BalancedRow) -> (), flushIfFull: () -> (), flush: () -> () }

-- Takes an entity's step to `now`. Gives its ratio to the last, and how much each overshoot should add to the pull.
local function advance(body: Types.BalancedBody, now: number, pull: number): (number, number)
	local nominal = now - body.sampled
	body.sampled = now
	if math.abs(nominal - body.usual) < STEADY_WITHIN and math.abs(nominal - body.last) < STEADY_WITHIN then
		return 256, 0
	end
	nominal = math.clamp(nominal, 1, LONGEST_STEP)
	if body.last == 0 then
		body.usual, body.last = nominal, nominal
		return 256, 0
	end

	local excess = body.usual - nominal
	local estimate = nominal + excess * pull // FULL_PULL
	local ratio = math.min((256 * estimate + body.last // 2) // body.last, LARGEST_RATIO)
	local lesson = 256 * math.max(excess, -body.usual) // 2 ^ (31 - bit32.countlz(body.usual))
	body.usual += -excess // 16
	body.last = estimate
	return ratio, lesson
end

local function symbolOf(lane: Types.BalancedLane): number
	if lane.move == 0 and (lane.shift > 0 or lane.centre >= 3) then
		return STOP
	end
	local forward = if lane.mean < 0 then -lane.move else lane.move
	local bin = forward // bit32.lshift(1, lane.shift) - lane.centre
	local reach = REACHES[math.min(math.abs(bin), LAST_NEAR_BIN + 1) + 1]
	return if bin < 0 then MIDDLE - reach else MIDDLE + reach
end

local function findSymbol(starts: { number }, target: number): number
	local symbol = MIDDLE
	while starts[symbol + 1] > target do
		symbol -= 1
	end
	while starts[symbol + 2] <= target do
		symbol += 1
	end
	return symbol
end

return function(coder: Types.BalancedCoder): Moves
	local model, turns = coder.model, coder.plan.turns
	local isEncoding, narrow = model.encoding, model.narrow
	local tasks: { Task }, pulls: { number } = {}, { T.FIRST_PULL, T.FIRST_PULL }
	-- The lanes of a batch whose symbols leave something open, and their cells.
	local openLanes: { Types.BalancedLane }, openCells: { number } = {}, {}

	local function codeSymbols(task: Task)
		local body, wanted = task.body, coder.points
		for _, cell in task.axes do
			if not body.live[cell + 1] then
				continue
			end
			local lane = body.lanes[cell + 1]
			local starts = startsOf(forecast(lane, task.ratio))
			local symbol
			if isEncoding then
				lane.move = Shape.change(body.points[cell + 1], wanted[task.base + cell + 1], turns[cell + 1])
				symbol = symbolOf(lane)
			else
				symbol = findSymbol(starts, model.peek(TOTAL))
				local forward = lane.centre + symbol - MIDDLE
				lane.move = if symbol == STOP then 0 elseif lane.mean < 0 then -forward else forward
			end
			narrow(starts[symbol + 1], starts[symbol + 2] - starts[symbol + 1], TOTAL)

			if symbol ~= STOP and (lane.shift > 0 or math.abs(symbol - MIDDLE) > 3) then
				lane.symbol = symbol
				table.insert(openLanes, lane)
				table.insert(openCells, cell)
			end
		end
	end

	local function codeRest(lane: Types.BalancedLane, cell: number)
		local symbol, width, direction = lane.symbol, 2 ^ lane.shift, if lane.mean < 0 then -1 else 1
		local wanted = lane.move * direction
		local first, bits
		if symbol == LOWEST or symbol == HIGHEST then
			local beyond = math.abs(wanted // width - lane.centre) - LAST_NEAR_BIN
			local distance = LAST_NEAR_BIN + coder.counters.magnitude(Context.with(Context.topics.Escape, cell), beyond)
			first, bits = if symbol == LOWEST then -distance else distance, 0
		else
			first, bits = FIRST_BINS[symbol], BIN_BITS[symbol]
		end
		local least = (lane.centre + first) * width
		lane.move = Whole.wrap((least + model.raw(lane.shift + bits, wanted - least)) * direction)
	end

	local function makeMoves(task: Task)
		local body, overshoot = task.body, 0
		for _, cell in task.axes do
			if not body.live[cell + 1] then
				continue
			end
			local lane = body.lanes[cell + 1]
			body.points[cell + 1] = if isEncoding
				then coder.points[task.base + cell + 1]
				else Shape.move(body.points[cell + 1], lane.move, turns[cell + 1])

			local hasTeleported, excess = learn(lane)
			if math.abs(lane.mean) > TELLING_MOVE then
				overshoot += math.sign(excess) * math.sign(lane.mean)
			end
			if hasTeleported then
				body.restless = 1
			elseif math.abs(lane.move) >= FAST_MOVE then
				body.isFast = true
			end
			if hasTeleported or lane.still >= LIVE_ROWS then
				State.setLive(body, cell, false)
			end
		end
		pulls[task.which] = math.clamp(pulls[task.which] + task.lesson * overshoot, 0, FULL_PULL)
	end

	local function flush()
		for first = 1, #tasks, BATCH do
			local last = math.min(first + BATCH - 1, #tasks)
			for index = first, last do
				codeSymbols(tasks[index])
			end
			for index, lane in openLanes do
				codeRest(lane, openCells[index])
			end
			table.clear(openLanes)
			table.clear(openCells)
			for index = first, last do
				makeMoves(tasks[index])
			end
		end
		table.clear(tasks)
	end

	local function flushIfFull()
		if #tasks >= BATCH then
			flush()
		end
	end

	-- Queues the live axes of a row that is not a repeat.
	local function queue(row: Types.BalancedRow)
		local body = row.body
		local which = body.repeats // 2 % 2 + 1
		local ratio, lesson = advance(body, coder.now, pulls[which])
		body.isFast = false
		for _, axes in coder.plan.axisGroups do
			for _, cell in axes do
				if body.live[cell + 1] then
					local task =
						{ body = body, base = row.base, axes = axes, ratio = ratio, lesson = lesson, which = which }
					table.insert(tasks, task)
					break
				end
			end
		end
	end

	return { queue = queue, flushIfFull = flushIfFull, flush = flush }
end
