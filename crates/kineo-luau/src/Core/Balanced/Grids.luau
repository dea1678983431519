--!strict
--!native
-- Converts the cells of the axes that have a source grid to points of that grid, and back.

local Context = require("../Context")
local Shape = require("../Shape")
local T = require("./Tuning")
local Types = require("../Types")

local rescale: (number, number, number) -> number = Shape.rescale

-- One source unit, in the millionths that steps and grids are measured in.
local UNIT = 1e6

-- A `grid` of 0 is none.
type Gridded = { cell: number, step: number, grid: number }
export type Grids = {
	-- Codes a frame's grids, and gives its cells as points.
	code: (cells: { number }, isFirst: boolean) -> { number },
	-- Turns a row of points into cells.
	restore: (row: { number }) -> (),
}

return function(coder: Types.BalancedCoder, roster: Types.Roster): Grids
	local width = coder.shape.width
	local axes: { Gridded } = {}
	for _, axis in coder.shape.axes do
		if axis.step >= 1 and axis.step < UNIT then
			table.insert(axes, { cell = axis.cell, step = axis.step, grid = UNIT })
		end
	end

	local function isOnGrid(axis: Gridded, cells: { number }): boolean
		for at = axis.cell + 1, #cells, width do
			if rescale(rescale(cells[at], axis.step, axis.grid), axis.grid, axis.step) ~= cells[at] then
				return false
			end
		end
		return true
	end

	local function refine(axis: Gridded, cells: { number }, context: number)
		local old = axis.grid
		while axis.grid > 0 and not coder.model.expect(0, isOnGrid(axis, cells), context) do
			axis.grid = if axis.grid // 2 > axis.step then axis.grid // 2 else 0
		end
		if axis.grid == old then
			return
		end
		for _, seat in roster.byId do
			if seat.body then
				local points: { number } = seat.body.points
				local cell = rescale(points[axis.cell + 1], old, axis.step)
				points[axis.cell + 1] = if axis.grid > 0 then rescale(cell, axis.step, axis.grid) else cell
			end
		end
	end

	local function code(cells: { number }, isFirst: boolean): { number }
		if #axes == 0 then
			return cells
		end
		local areAllOn = true
		for _, axis in axes do
			areAllOn = areAllOn and isOnGrid(axis, cells)
		end

		local context: number = Context.with(Context.topics.OnGrid, if isFirst then 1 else 0)
		if coder.counters.quick(if isFirst then 65535 - T.SELDOM else T.SELDOM, context, not areAllOn) then
			local left: { Gridded } = {}
			for _, axis in axes do
				refine(axis, cells, context)
				if axis.grid > 0 then
					table.insert(left, axis)
				end
			end
			axes = left
		end

		local points = table.clone(cells)
		for _, axis in axes do
			for at = axis.cell + 1, #points, width do
				points[at] = rescale(points[at], axis.step, axis.grid)
			end
		end
		return points
	end

	local function restore(row: { number })
		for _, axis in axes do
			row[axis.cell + 1] = rescale(row[axis.cell + 1], axis.grid, axis.step)
		end
	end

	return { code = code, restore = restore }
end
