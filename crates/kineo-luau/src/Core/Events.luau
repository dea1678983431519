--!strict
-- An event as a frame of one row: its kind, how many entities it involves, the first two, and a blob of the rest.

local Bytes = require("./Bytes")
local Schema = require("./Schema")
local Shape = require("./Shape")
local Tree = require("./Tree")
local Types = require("./Types")
local Values = require("./Values")
local Whole = require("./Whole")

local NO_FIRST = 4

local fields: { Types.Field } = {}
for index, kind in { "text", "bool", "int", "int", "bytes" } do
	fields[index] = Schema.field("", kind, false)
end

local Events = {}

Events.shape = Shape.new(fields, true)

-- The place of a kind among those that are declared.
function Events.position(schema: Types.Schema, name: string): number?
	for index, kind in schema.events do
		if kind.name == name then
			return index
		end
	end
	return nil
end

local function declared(schema: Types.Schema, name: string): Types.Layout?
	return schema.events[Events.position(schema, name) or 0]
end

function Events.join(time: number, parts: Types.EventParts): Types.Frame
	local cells, rest: Types.Writer = { #parts.entities, 0, 0, 0, 0, 0 }, Bytes.writer()
	local frame: Types.Frame = { time = time, ids = { 0 }, cells = cells, blobs = { parts.kind } }
	for index, id in parts.entities do
		if type(id) == "boolean" then
			Shape.mark(Events.shape, frame, 1, NO_FIRST)
		elseif index > 2 then
			rest.varint(id)
		else
			local low: number, high: number = Whole.halves(id)
			cells[2 * index], cells[2 * index + 1] = Whole.wrap(low), Whole.wrap(high + low // 2 ^ 31)
		end
	end
	if parts.row then
		for _, cell in parts.row.cells do
			rest.signed(cell)
		end
		for _, blob in parts.row.blobs do
			rest.run(blob)
		end
	end
	frame.blobs[2] = rest.take()
	return frame
end

function Events.split(schema: Types.Schema, frame: Types.Frame): Types.EventParts
	local cells, rest: Types.Reader = frame.cells, Bytes.reader(frame.blobs[2])
	local parts: Types.EventParts = { kind = frame.blobs[1], entities = {} }
	for index = 1, cells[1] do
		if index > 2 then
			parts.entities[index] = rest.whole()
		elseif index == 1 and Shape.has(Events.shape, frame, 1, NO_FIRST) then
			parts.entities[index] = false
		else
			local low = cells[2 * index]
			parts.entities[index] = Whole.unsigned(low % 2 ^ 32, (cells[2 * index + 1] + low // 2 ^ 32) % 2 ^ 32)
		end
	end
	local layout = declared(schema, parts.kind)
	if layout then
		local row: Types.Frame = { time = frame.time, ids = { 0 }, cells = {}, blobs = {} }
		for index = 1, layout.shape.width do
			row.cells[index] = Whole.wrap(rest.signed())
		end
		for index in layout.shape.blobs do
			row.blobs[index] = rest.run()
		end
		parts.row = row
	end
	return parts
end

-- Also gives how many values could not be recorded.
function Events.pack(
	schema: Types.Schema,
	time: number,
	kind: string,
	ids: { Types.Whole },
	values: Types.Values
): (Types.Frame, number)
	local parts: Types.EventParts = { kind = kind, entities = ids :: any }
	local layout, unrecordable = declared(schema, kind), 0
	if layout then
		local row: Types.Frame = { time = time, ids = {}, cells = {}, blobs = {} }
		unrecordable = Values.append(layout, row, 0, values)
		parts.row = row
	elseif next(values) ~= nil then
		error(`an event with fields must be declared, and "{kind}" is not`, 0)
	end
	return Events.join(time, parts), unrecordable
end

function Events.unpack(schema: Types.Schema, frame: Types.Frame): Types.Event
	local parts = Events.split(schema, frame)
	local layout = declared(schema, parts.kind)
	local value = if layout and parts.row then Tree.nest(layout, Values.row(layout, parts.row, 1), parts.row, 1) else {}
	return { time = frame.time / 1e6, kind = parts.kind, entities = parts.entities, value = value }
end

-- Stream 0 is the events, and the tracks follow.
function Events.lastStream(schema: Types.Schema): number
	return #schema.tracks
end

function Events.shapeOf(schema: Types.Schema, stream: number): Types.Shape
	return if stream == 0 then Events.shape else schema.tracks[stream].shape
end

return Events
