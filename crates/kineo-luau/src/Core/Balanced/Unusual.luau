--!strict
--!native
-- The parts of a row that are coded only when it is new or unusual.

local Context = require("../Context")
local Discrete = require("../Discrete")
local Lane = require("./Lane")
local Shape = require("../Shape")
local State = require("./State")
local T = require("./Tuning")
local Types = require("../Types")
local Tables = require("../Tables")
local Whole = require("../Whole")

local with: (number, number) -> number = Context.with
local topics: { [string]: number } = Context.topics
local wrap: (number) -> number = Whole.wrap
local GROUP: number = State.GROUP

export type Unusual = {
	rarities: (row: Types.BalancedRow) -> boolean,
	afresh: (row: Types.BalancedRow) -> (),
	charts: (row: Types.BalancedRow) -> boolean,
	wakes: (row: Types.BalancedRow, restless: number, isRepeat: boolean, isExplained: boolean) -> (),
}

return function(coder: Types.BalancedCoder): Unusual
	local model, shape, plan, quick = coder.model, coder.shape, coder.plan, coder.counters.quick
	local dictionaries: { { string } } = {}
	for index in shape.blobs do
		dictionaries[index] = {}
	end

	local function wanted(row: Types.BalancedRow, cell: number): number
		return coder.points[row.base + cell + 1] or 0
	end

	local function anyDiffers(row: Types.BalancedRow, cells: { number }): boolean
		for _, cell in cells do
			if row.body.points[cell + 1] ~= wanted(row, cell) then
				return true
			end
		end
		return false
	end

	-- Codes the rare cells and the blobs, and gives whether any was coded as changed.
	local function rarities(row: Types.BalancedRow): boolean
		local points, seat = row.body.points, row.seat
		local context = with(topics.RareSame, if seat.arrived then 1 else 0)
		local hasChanged = quick(T.SOMETIMES, context, anyDiffers(row, shape.rare))
		if hasChanged then
			for _, cell in shape.rare do
				local flips = wrap(bit32.bxor(points[cell + 1], wanted(row, cell)))
				local change = model.number(flips, with(topics.RareChange, cell))
				points[cell + 1] = wrap(bit32.bxor(points[cell + 1], change % 2 ^ 32))
			end
		end

		for index, field in shape.blobs do
			local wantedBlob = coder.blobs[row.base // shape.width * #shape.blobs + index] or ""
			local blob: string, isNew: boolean =
				Discrete.blob(model, dictionaries[index], field, seat.blobs[index], wantedBlob)
			seat.blobs[index], hasChanged = blob, hasChanged or isNew
		end
		return hasChanged
	end

	local function afresh(row: Types.BalancedRow)
		local points = row.body.points
		row.seat.body = State.body(points, coder.now)
		for index, kind in plan.kinds do
			if kind ~= "rare" then
				local context = with(with(topics.FirstCell, index - 1), if row.seat.arrived then 1 else 0)
				local change =
					model.number(Shape.change(points[index], wanted(row, index - 1), plan.turns[index]), context)
				points[index] = Shape.move(points[index], wrap(change), plan.turns[index])
			end
		end
	end

	-- At a border the coordinate that crosses it turns back, and the other two swap.
	local function cross(body: Types.BalancedBody, first: number, crossing: number)
		local points, lanes = body.points, body.lanes
		for index = first, first + 2 do
			if not body.live[index] then
				lanes[index] = Lane.start(0)
				State.setLive(body, index - 1, true)
			end
		end

		local a, b = first + (crossing + 1) % 3, first + (crossing + 2) % 3
		local sign = if points[first + crossing] < 0 then -1 else 1
		points[a], points[b] = wrap(sign * points[b]), wrap(sign * points[a])
		lanes[a], lanes[b] = lanes[b], lanes[a]
		for axis = 0, 2 do
			Lane.redirect(lanes[first + axis], if axis == crossing then -1 else sign)
		end
	end

	local function codeChart(row: Types.BalancedRow, chart: number)
		local body, first = row.body, chart + 2
		local far, furthest = 0, -1
		for axis = 0, 2 do
			local move = if body.live[first + axis] then body.lanes[first + axis].v1 // 256 else 0
			local ahead = math.abs(body.points[first + axis] + move)
			if ahead > furthest then
				far, furthest = axis, ahead
			end
		end

		local old, new = body.points[chart + 1], wanted(row, chart)
		local nearness: number = Tables.log2(math.min(furthest, 2 ^ 30) + 1) // 16
		if not quick(T.OFTEN, with(topics.SameChart, nearness), new ~= old) then
			return
		end
		local change = wrap(model.number(wrap(bit32.bxor(old, new)), with(topics.NewChart, far)))
		body.points[chart + 1] = wrap(bit32.bxor(old, change))
		if change >= 1 and change <= 3 then
			cross(body, first, 3 - change)
		end
	end

	-- Gives whether any chart was coded as changed.
	local function charts(row: Types.BalancedRow): boolean
		local context = with(topics.AllChartsSame, row.body.liveCells)
		if #shape.charts == 0 or not quick(T.OFTEN, context, anyDiffers(row, shape.charts)) then
			return false
		end
		for _, chart in shape.charts do
			codeChart(row, chart)
		end
		return true
	end

	local function wake(row: Types.BalancedRow, cell: number, restless: number)
		local body, old, new = row.body, row.body.points[cell + 1], wanted(row, cell)
		State.setLive(body, cell, true)
		if plan.kinds[cell + 1] == "discrete" then
			local discrete = body.discretes[cell + 1] or { age = 0, jump = 0, hits = 0 }
			body.discretes[cell + 1], body.points[cell + 1] = discrete, coder.counters.change(discrete, cell, old, new)
			return
		end

		local wantedMove: number = Shape.change(old, new, plan.turns[cell + 1])
		local size = coder.counters.magnitude(with(with(topics.FirstMove, cell), restless), math.abs(wantedMove))
		local isNegative = model.raw(1, if wantedMove < 0 then 1 else 0) == 1
		local move = wrap(if isNegative then -size else size)
		body.points[cell + 1], body.lanes[cell + 1] = Shape.move(old, move, plan.turns[cell + 1]), Lane.start(move)
		body.isFast = body.isFast or math.abs(move) >= T.FAST_MOVE
	end

	local function wakes(row: Types.BalancedRow, restless: number, isRepeat: boolean, isExplained: boolean)
		local woken = 4 * restless + (if isRepeat then 2 else 0) + (if isExplained then 1 else 0)
		for first = 0, shape.width - 1, GROUP do
			local dormant: { number }, mask = {}, 0
			for cell = first, math.min(first + GROUP, shape.width) - 1 do
				local kind = plan.kinds[cell + 1]
				if (kind == "axis" or kind == "discrete") and not row.body.live[cell + 1] then
					table.insert(dormant, cell)
					mask += 2 ^ (cell - first)
				end
			end

			local byGroup = with(with(with(topics.GroupWakes, first // GROUP), mask), woken)
			if mask == 0 or not quick(T.EVEN, byGroup, anyDiffers(row, dormant)) then
				continue
			end
			for _, cell in dormant do
				local context = with(with(topics.Wakes, cell), woken)
				if quick(T.OFTEN, context, row.body.points[cell + 1] ~= wanted(row, cell)) then
					wake(row, cell, restless)
					woken = context
				end
			end
		end
	end

	return { rarities = rarities, afresh = afresh, charts = charts, wakes = wakes }
end
