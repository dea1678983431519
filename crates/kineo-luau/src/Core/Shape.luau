--!strict
--!native
-- How a row's fields lie in its cells, and its marks.

local Types = require("./Types")

local Shape = {}

Shape.CUT = 0
Shape.RESPAWN = 1

function Shape.new(fields: { Types.Field }, sparse: boolean): Types.Shape
	local shape: Types.Shape = {
		sparse = sparse,
		width = 0,
		firstMark = 0,
		places = {},
		axes = {},
		discrete = {},
		charts = {},
		rare = {},
		blobs = {},
	}
	local highs: { number } = {}
	local function take(): number
		shape.width += 1
		return shape.width - 1
	end
	local function axis(step: number, turn: number, startsRotation: boolean)
		table.insert(shape.axes, { cell = take(), step = step, turn = turn, startsRotation = startsRotation })
	end

	for index, field in fields do
		shape.places[index] = shape.width
		if field.kind == "text" or field.kind == "bytes" then
			table.insert(shape.blobs, index - 1)
			shape.places[index] = #shape.blobs
		elseif field.components == 0 then
			table.insert(shape.discrete, take())
			if field.kind == "int" then
				table.insert(highs, take())
			end
		elseif field.grid > 0 and field.kind == "angle" then
			axis(0, field.grid, false)
		elseif field.grid > 0 and field.kind == "rotation" then
			table.insert(shape.charts, take())
			for coordinate = 1, 3 do
				axis(0, 0, coordinate == 1)
			end
		else
			local millionths = math.floor(field.grid * 1e6 + 0.5)
			for _ = 1, field.components * (if field.grid > 0 then 1 else 2) do
				axis(if millionths / 1e6 == field.grid then millionths else 0, 0, false)
			end
		end
	end
	shape.firstMark = shape.width
	for _ = 1, math.ceil((#fields + 2) / 32) do
		table.insert(shape.rare, take())
	end
	table.move(highs, 1, #highs, #shape.rare + 1, shape.rare)
	return shape
end

-- Bits 0 and 1 are CUT and RESPAWN. Bit 1 + n says that the nth field is unknown.
function Shape.has(shape: Types.Shape, frame: Types.Frame, row: number, bit: number): boolean
	return bit32.extract(frame.cells[(row - 1) * shape.width + shape.firstMark + bit // 32 + 1], bit % 32) == 1
end

function Shape.mark(shape: Types.Shape, frame: Types.Frame, row: number, bit: number)
	local at = (row - 1) * shape.width + shape.firstMark + bit // 32 + 1
	frame.cells[at] = (bit32.replace(frame.cells[at], 1, bit % 32) + 2 ^ 31) % 2 ^ 32 - 2 ^ 31
end

-- Appends a row of one frame to another.
function Shape.copy(shape: Types.Shape, from: Types.Frame, row: number, to: Types.Frame)
	local width, blobs = shape.width, #shape.blobs
	table.move(from.cells, (row - 1) * width + 1, row * width, #to.ids * width + 1, to.cells)
	table.move(from.blobs, (row - 1) * blobs + 1, row * blobs, #to.ids * blobs + 1, to.blobs)
	table.insert(to.ids, from.ids[row])
end

-- The move from one cell to another: the shorter arc, if there is a turn.
function Shape.change(old: number, new: number, turn: number): number
	local change = (new - old + 2 ^ 31) % 2 ^ 32 - 2 ^ 31
	return if turn > 0 and math.abs(change) > turn // 2 then change - turn * math.sign(change) else change
end

-- Converts a count of steps of the size `times` to steps of the size `over`.
function Shape.rescale(value: number, times: number, over: number): number
	return (math.sign(value) * ((math.abs(value) * times + over // 2) // over) + 2 ^ 31) % 2 ^ 32 - 2 ^ 31
end

function Shape.move(old: number, change: number, turn: number): number
	return if turn > 0 then (old + change) % turn else (old + change + 2 ^ 31) % 2 ^ 32 - 2 ^ 31
end

return Shape
