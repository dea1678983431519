--!strict
--!native
-- Each entity's row given its last, in the predictive codec.

local Context = require("./Context")
local Discrete = require("./Discrete")
local Lane = require("./Lane")
local Shape = require("./Shape")
local Tables = require("./Tables")
local T = require("./Tuning")
local Types = require("./Types")
local Whole = require("./Whole")

local with: (number, number) -> number = Context.with
local topics: { [string]: number } = Context.topics
local wrap: (number) -> number = Whole.wrap
local rescale: (number, number, number) -> number = Shape.rescale

-- At a border the coordinate that crosses it turns back, and the other two swap.
local function codeChart(model: Types.Model, seat: Types.Seat, chart: number, lane: number, wanted: number)
	local cells, lanes, far, furthest = seat.cells, seat.lanes, 0, -1
	for axis = 0, 2 do
		local ahead = math.abs(cells[chart + 1 + axis] + lanes[lane + axis].lastMove)
		if ahead > furthest then
			far, furthest = axis, ahead
		end
	end
	local nearness: number = Tables.log2(math.min(furthest, 2 ^ 30) + 1) // 16
	if model.expect(T.SURE_PRIOR, wanted == cells[chart], with(topics.SameChart, nearness)) then
		return
	end
	local change = wrap(model.number(wrap(bit32.bxor(wanted, cells[chart])), with(topics.NewChart, far)))
	cells[chart] = wrap(bit32.bxor(cells[chart], change))
	if change >= 1 and change <= 3 then
		local crossing, first = 3 - change, chart + 1
		local a, b, sign = (crossing + 1) % 3, (crossing + 2) % 3, if cells[first + crossing] < 0 then -1 else 1
		cells[first + a], cells[first + b] = wrap(sign * cells[first + b]), wrap(sign * cells[first + a])
		lanes[lane + a], lanes[lane + b] = lanes[lane + b], lanes[lane + a]
		for axis = 0, 2 do
			Lane.redirect(lanes[lane + axis], if axis == crossing then -1 else sign)
		end
	end
end

-- Gives what codes a frame's source grids, and what codes its rows. A decoder wants no cells.
return function(
	model: Types.Model,
	roster: Types.Roster
): (({ number }, boolean) -> (), ({ number }, number, boolean) -> ())
	local shape, axes = roster.shape, roster.shape.axes
	local grids: { number }, habits: { Types.Habit } = {}, {}
	for index, axis in axes do
		grids[index], habits[index] = if axis.step >= 1 and axis.step < 1e6 then 1e6 else 0, Lane.habit()
	end
	local steadiness: { number } = { T.STEADINESS[1], T.STEADINESS[1] }
	local trend: Types.Trend = { ratio = 0, overshoot = 0, surprise = 0, moves = 0, pull = 0, mass = 0 }
	local wanted: { number }, now, others = table.create(shape.width, 0), 0, 0

	local function change(index: number, old: number): number
		local axis, grid = axes[index], grids[index]
		if not model.encoding then
			return 0
		elseif grid > 0 then
			return wrap(rescale(wanted[axis.cell + 1], axis.step, grid) - rescale(old, axis.step, grid))
		end
		return Shape.change(old, wanted[axis.cell + 1], axis.turn)
	end

	local function move(index: number, old: number, by: number): number
		local axis, grid = axes[index], grids[index]
		return if grid > 0
			then rescale(wrap(rescale(old, axis.step, grid) + by), grid, axis.step)
			else Shape.move(old, by, axis.turn)
	end

	local function codeGrids(cells: { number }, isFirst: boolean)
		for index, axis in axes do
			while grids[index] > 0 do
				local grid, isOn = grids[index], true
				for at = axis.cell + 1, #cells, shape.width do
					isOn = isOn and rescale(rescale(cells[at], axis.step, grid), grid, axis.step) == cells[at]
				end
				if model.expect(0, isOn, with(topics.OnGrid, if isFirst then 1 else 0)) then
					break
				end
				grids[index] = if grid // 2 > axis.step then grid // 2 else 0
				for _, seat in roster.byId do
					seat.lanes[index] = Lane.new()
				end
			end
		end
	end

	local function codeAfresh(seat: Types.Seat)
		local cells = seat.cells
		seat.idle, seat.sampled, seat.repeats, seat.pace, seat.step, seat.surprise =
			T.DORMANT_AFTER - 2, now, 0, 0, 0, 0
		local function code(cell: number, by: number): number
			return wrap(model.number(by, with(with(topics.FirstCell, cell), if seat.arrived then 1 else 0)))
		end
		local function codePlainly(cell: number)
			cells[cell + 1] = wrap(cells[cell + 1] + code(cell, wrap(wanted[cell + 1] - cells[cell + 1])))
		end
		for index, cell in shape.discrete do
			seat.rhythms[index] = { age = 0, interval = 0, jump = 0, echoes = 0 }
			codePlainly(cell)
		end
		for index, axis in axes do
			seat.lanes[index] = Lane.new()
			if axis.startsRotation then
				codePlainly(axis.cell - 1)
			end
			cells[axis.cell + 1] =
				move(index, cells[axis.cell + 1], code(axis.cell, change(index, cells[axis.cell + 1])))
		end
	end

	local function codeMotion(seat: Types.Seat)
		local cells, nominal = seat.cells, math.clamp(now - seat.sampled, 1, 2 ^ 24)
		if seat.step == 0 then
			seat.pace, seat.step = nominal, nominal
		end
		local which, hasChanged = seat.repeats // 2 % 2 + 1, if seat.idle == 0 then 1 else 0
		local step = nominal + (seat.pace - nominal) * steadiness[which] // 4096
		trend.ratio, trend.moves, trend.overshoot, trend.pull, trend.mass =
			math.min(4096 * step // seat.step, 32768), 2 + hasChanged, 0, 0, 0
		trend.surprise = seat.surprise * T.SURPRISE[2] // 256 + T.CHANGE_SURPRISE * hasChanged
		for index, axis in axes do
			if axis.startsRotation then
				codeChart(model, seat, axis.cell, index, wanted[axis.cell])
			end
			local old = cells[axis.cell + 1]
			local by: number = Lane.code(model, seat.lanes, index, habits[index], axis.cell, trend, change(index, old))
			if by ~= 0 then
				cells[axis.cell + 1], seat.idle = move(index, old, by), 0
			elseif grids[index] > 0 then
				-- The cell may be from a coarser grid, and off this one.
				cells[axis.cell + 1] = move(index, old, 0)
			end
		end
		local pull = math.modf(math.max(seat.pace - nominal, -seat.pace) * T.STEADINESS[2] / seat.pace)
		steadiness[which] = math.clamp(steadiness[which] + trend.overshoot * pull, 0, 4096)
		seat.pace += (nominal - seat.pace) // 16
		seat.step, seat.sampled, seat.surprise = step, now, trend.surprise
	end

	local function codeDiscrete(seat: Types.Seat, changes: number)
		local cells, calm, isSame = seat.cells, 0, true
		for index, cell in shape.discrete do
			if seat.rhythms[index].age >= T.CALM_AFTER then
				calm, isSame = calm + 1, isSame and cells[cell + 1] == wanted[cell + 1]
			end
		end
		local skipsCalm = calm > 0 and model.expect(T.CALM_PRIOR, isSame, with(with(topics.AllCalm, changes), calm))
		for index, cell in shape.discrete do
			if not skipsCalm or seat.rhythms[index].age < T.CALM_AFTER then
				local value: number =
					Discrete.cell(model, seat.rhythms[index], cell, changes, cells[cell + 1], wanted[cell + 1])
				if value ~= cells[cell + 1] then
					cells[cell + 1], seat.idle, changes = value, 0, with(with(topics.SameByChanges, changes), cell)
				end
			end
		end
	end

	local function isUnchanged(seat: Types.Seat): boolean
		for index, cell in seat.cells do
			if cell ~= wanted[index] then
				return false
			end
		end
		return true
	end

	local function codeRow(seat: Types.Seat)
		seat.idle += 1
		local isAsleep = seat.idle > T.DORMANT_AFTER
		if
			isAsleep
			and model.expect(
				T.SLEEP_PRIOR,
				isUnchanged(seat),
				topics.Sleeps,
				with(topics.Sleeps, (Whole.halves(seat.id)))
			)
		then
			seat.sampled = now
			return
		end
		local isFast, isStill, repeated = false, true, 0
		for index, axis in axes do
			isFast = isFast or math.abs(seat.lanes[index].lastMove) >= T.REPEAT_SPEED
			isStill = isStill
				and seat.cells[axis.cell + 1] == wanted[axis.cell + 1]
				and (not axis.startsRotation or seat.cells[axis.cell] == wanted[axis.cell])
		end
		if isFast then
			local byRow, byHistory =
				with(with(topics.RepeatByRow, seat.repeats % 4), others), with(topics.RepeatByHistory, seat.repeats)
			repeated = if model.expect(T.REPEAT_PRIOR, isStill, byRow, byHistory) then 1 else 0
			others = (2 * others + repeated) % 8
		end
		seat.repeats = (2 * seat.repeats + repeated) % 1024
		codeDiscrete(seat, repeated + (if isAsleep then 2 else 0))
		if repeated == 0 then
			codeMotion(seat)
		end
	end

	local function codeRows(cells: { number }, time: number, isGap: boolean)
		now, others = time, 0
		for row, seat in roster.seats do
			if model.encoding then
				table.move(cells, (row - 1) * shape.width + 1, row * shape.width, 1, wanted)
			end
			if seat.arrived or isGap or seat.cells[shape.firstMark + 1] % 4 ~= 0 then
				codeAfresh(seat)
			else
				codeRow(seat)
			end
		end
	end

	return codeGrids, codeRows
end
