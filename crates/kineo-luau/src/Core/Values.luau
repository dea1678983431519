--!strict
--!native
-- Values to cells and back: the only lossy step.

local Rotation = require("./Rotation")
local Shape = require("./Shape")
local Types = require("./Types")
local Whole = require("./Whole")
local parseAny = require("./Any")

local EPSILON = 2 ^ -52
local MOST_ABSENCE = 255
local round: (number) -> number = Rotation.round
local scratch = buffer.create(8)

local Values = {}

local function isUsable(field: Types.Field, numbers: { number }): boolean
	local isZero = true
	for _, number in numbers do
		if not (math.abs(number) < math.huge) then
			return false
		end
		isZero = isZero and number == 0
	end
	return not (isZero and field.kind == "rotation")
end

local function numbersOf(field: Types.Field, value: any): { number }?
	local numbers: any = if type(value) == "vector"
		then { value.x, value.y, if field.components > 2 then value.z else nil }
		elseif field.components == 1 then { value }
		else value
	for index = 1, field.components do
		if type(numbers) ~= "table" or #numbers ~= field.components or type(numbers[index]) ~= "number" then
			return nil
		end
	end
	return numbers
end

-- Gives whether they could be recorded.
local function quantise(field: Types.Field, numbers: { number }, cells: { number }, at: number): boolean
	if not isUsable(field, numbers) then
		return false
	elseif field.grid == 0 then
		for index, number in numbers do
			buffer.writef64(scratch, 0, number)
			cells[at + 2 * index - 2] = buffer.readi32(scratch, 4)
			cells[at + 2 * index - 1] = Whole.wrap(bit32.lrotate(buffer.readu32(scratch, 0), 3))
		end
	elseif field.kind == "rotation" then
		cells[at], cells[at + 1], cells[at + 2], cells[at + 3] = Rotation.quantise(numbers, field.grid)
	elseif field.kind == "angle" then
		cells[at] = round(math.fmod(numbers[1], field.turn) * (field.grid / field.turn)) % field.grid
	else
		for index, number in numbers do
			local scaled = number * ((1 + 3 * EPSILON) / field.grid)
			if math.abs(scaled) >= 2 ^ 31 - 0.5 then
				table.move({ 0, 0, 0 }, 1, index, at, cells)
				return false
			end
			cells[at + index - 1] = round(scaled)
		end
	end
	return true
end

-- Appends a row, and gives how many of its values could not be recorded. A value of the wrong kind is an error.
function Values.append(layout: Types.Layout, frame: Types.Frame, id: Types.Whole, values: Types.Values): number
	local shape, cells, row, unrecordable = layout.shape, frame.cells, #frame.ids + 1, 0
	local base, blobBase = (row - 1) * shape.width + 1, (row - 1) * #shape.blobs
	frame.ids[row] = id
	for at = base, base + shape.width - 1 do
		cells[at] = 0
	end
	for index, field in layout.fields do
		local value, place, kind = values[field.name], shape.places[index], field.kind
		local isKnown, suits = value ~= nil, true
		if kind == "text" or kind == "bytes" then
			suits = value == nil or (type(value) == "string" and (kind == "bytes" or utf8.len(value) ~= nil))
			frame.blobs[blobBase + place] = if type(value) == "string" then value else ""
		elseif isKnown and kind == "bool" then
			suits, cells[base + place] = type(value) == "boolean", if value then 1 else 0
		elseif isKnown and kind == "int" then
			local whole = Whole.normal(value, true)
			isKnown, suits = whole ~= nil, whole ~= nil or (type(value) == "number" and not (math.abs(value) < 2 ^ 53))
			local low: number, high: number = Whole.halves(whole or 0)
			cells[base + place], cells[base + place + 1] = Whole.wrap(low), Whole.wrap(high + low // 2 ^ 31)
		elseif isKnown then
			local numbers = numbersOf(field, value)
			suits, isKnown = numbers ~= nil, numbers ~= nil and quantise(field, numbers, cells, base + place)
		end
		if not suits then
			error(`field "{field.name}" is of kind {kind}, which this {typeof(value)} does not suit`, 0)
		elseif not isKnown then
			Shape.mark(shape, frame, row, 1 + index)
			unrecordable += if value ~= nil then 1 else 0
		end
	end
	return unrecordable
end

function Values.wrapAngle(field: Types.Field, angle: number): number
	if angle >= field.start and angle < field.start + field.turn then
		return angle
	end
	local wrapped = field.start + (math.fmod(angle, field.turn) - field.start) % field.turn
	return if wrapped < field.start + field.turn then wrapped else field.start
end

-- Each step as a decimal fraction where it is one, so that three cells of 0.1 are 0.3.
local fractions: { [number]: { number } } = {}
local function fraction(step: number): (number, number)
	if not fractions[step] then
		local denominator = 1
		while
			denominator <= 1e22
			and not (math.round(step * denominator) <= 2 ^ 21 and math.round(step * denominator) / denominator == step)
		do
			denominator *= 10
		end
		fractions[step] = if denominator <= 1e22 then { math.round(step * denominator), denominator } else { step, 1 }
	end
	return fractions[step][1], fractions[step][2]
end

local function restoreExact(field: Types.Field, cells: { number }, at: number): { number }?
	local numbers: { number } = {}
	for index = 1, field.components do
		buffer.writei32(scratch, 4, cells[at + 2 * index - 2])
		buffer.writeu32(scratch, 0, bit32.rrotate(cells[at + 2 * index - 1], 3))
		numbers[index] = buffer.readf64(scratch, 0)
	end
	if not isUsable(field, numbers) then
		return nil
	elseif field.kind == "rotation" and not (math.abs(Rotation.length(numbers) - 1) < 1e-5) then
		return Rotation.divided(Rotation.tamed(numbers), Rotation.length(Rotation.tamed(numbers)))
	end
	return if field.kind == "angle" then { Values.wrapAngle(field, numbers[1]) } else numbers
end

-- The components of a float, a vector, an angle or a rotation, unless it is unknown.
function Values.numbers(layout: Types.Layout, frame: Types.Frame, row: number, index: number): { number }?
	local field, cells = layout.fields[index], frame.cells
	-- The two flat fields of a vec4 or a colour lie side by side, so they read as one.
	local stored = field.stored or index
	local at = (row - 1) * layout.shape.width + layout.shape.places[stored] + 1
	if Shape.has(layout.shape, frame, row, 1 + stored) then
		return nil
	elseif field.grid == 0 then
		return restoreExact(field, cells, at)
	elseif field.kind == "rotation" then
		return Rotation.restore(cells, at, field.grid)
	elseif field.kind == "angle" then
		local first = math.round(field.start * (field.grid / field.turn))
		first += if first * field.turn / field.grid < field.start - 4 * EPSILON * field.turn then 1 else 0
		return { math.max((first + (cells[at] - first) % field.grid) * field.turn / field.grid, field.start) }
	end
	local numbers: { number }, numerator, denominator = {}, fraction(field.grid)
	for axis = 1, field.components do
		numbers[axis] = cells[at + axis - 1] * numerator / denominator
	end
	return numbers
end

local function isBlob(field: Types.Field): boolean
	return field.kind == "text" or field.kind == "bytes" or field.kind == "any"
end
Values.isBlob = isBlob

-- One field's value, or nil if it is unknown.
function Values.field(layout: Types.Layout, frame: Types.Frame, row: number, index: number): any
	local shape, field = layout.shape, layout.fields[index]
	local stored = field.stored or index
	if field.components > 0 then
		local numbers = Values.numbers(layout, frame, row, index)
		return if numbers and field.components == 1 then numbers[1] else numbers
	elseif Shape.has(shape, frame, row, 1 + stored) then
		return nil
	elseif isBlob(field) then
		local blob = frame.blobs[(row - 1) * #shape.blobs + shape.places[stored]]
		if field.kind ~= "bytes" and not utf8.len(blob) then
			return nil
		end
		return if field.kind == "any" then parseAny(blob) else blob
	end

	local at = (row - 1) * shape.width + shape.places[stored] + 1
	if field.kind == "bool" then
		return frame.cells[at] ~= 0
	end
	local low = frame.cells[at] % 2 ^ 32
	local high = (frame.cells[at + 1] + frame.cells[at] // 2 ^ 32) % 2 ^ 32
	return if field.kind == "entity" then Whole.unsigned(low, high) else Whole.signed(low, high)
end

function Values.row(layout: Types.Layout, frame: Types.Frame, row: number): Types.Row
	local values: Types.Row = table.create(#layout.fields)
	for index in layout.fields do
		values[index] = Values.field(layout, frame, row, index)
	end
	return values
end

-- The code that says why a field is unknown. For one that is not marked so, it is the highest: its whole path existed.
function Values.absence(layout: Types.Layout, frame: Types.Frame, row: number, index: number): number
	local shape, field = layout.shape, layout.fields[index]
	local stored = field.stored or index
	if not Shape.has(shape, frame, row, 1 + stored) then
		return MOST_ABSENCE
	elseif isBlob(field) then
		return string.byte(frame.blobs[(row - 1) * #shape.blobs + shape.places[stored]]) or 0
	end
	local cell = frame.cells[(row - 1) * shape.width + shape.places[stored] + 1]
	return if cell >= 0 and cell <= MOST_ABSENCE then cell else 0
end

function Values.distance(one: { number }, other: { number }): number
	local sum = 0
	for axis, number in one do
		sum += (number - other[axis]) * (number - other[axis])
	end
	return math.sqrt(sum)
end

return Values
