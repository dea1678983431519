--!strict
-- The schema's record.

local Bytes = require("./Bytes")
local Shape = require("./Shape")
local Types = require("./Types")

local MOST_LISTED = 1024

local Schema = {}

Schema.MOST_LISTED = MOST_LISTED

-- The position of each name, less one, is its code in a file.
Schema.AXES = { "x", "y", "z", "-x", "-y", "-z" }
Schema.KINDS = { "float", "vec2", "vec3", "angle", "rotation", "int", "bool", "text", "bytes" }
Schema.INTERPOLATIONS = { "hold", "linear", "smoothstep", "cubic" }
Schema.ROLES = { "position", "rotation", "yaw", "pitch" }
-- These continue with the kinds and roles that only the structure record has.
Schema.ALL_KINDS = table.move({ "vec4", "colour", "entity", "any" }, 1, 4, #Schema.KINDS + 1, table.clone(Schema.KINDS))
Schema.ALL_ROLES =
	table.move({ "parent", "scale", "health", "team", "other" }, 1, 5, #Schema.ROLES + 1, table.clone(Schema.ROLES))
local COMPONENTS: { [string]: number? } = { float = 1, vec2 = 2, vec3 = 3, angle = 1, rotation = 4 }

-- An exact field with nothing else said of it.
function Schema.field(name: string, kind: string, radians: boolean): Types.Field
	local turn = if radians then 2 * math.pi else 360
	return {
		name = name,
		kind = kind,
		components = COMPONENTS[kind] or 0,
		tolerance = 0,
		radians = radians,
		turn = turn,
		start = -turn / 2,
		grid = 0,
	}
end

local function writeFlags(out: Types.Writer, ...: any)
	local flags = 0
	for bit = select("#", ...), 1, -1 do
		flags = 2 * flags + (if select(bit, ...) then 1 else 0)
	end
	out.byte(flags)
end

local function readFlags(input: Types.Reader, count: number): { boolean }
	local byte, flags: { boolean } = input.byte(), {}
	assert(byte < 2 ^ count, "it is malformed, or from a later release")
	for bit = 1, count do
		flags[bit] = bit32.extract(byte, bit - 1) == 1
	end
	return flags
end

local function writeName(out: Types.Writer, names: { string }, name: string?)
	if name then
		out.byte((table.find(names, name) or 0) - 1)
	end
end

Schema.writeName = writeName

local function readName(input: Types.Reader, names: { string }): string
	return assert(names[input.byte() + 1], "it is malformed, or from a later release")
end

local function writeFields(out: Types.Writer, fields: { Types.Field })
	out.varint(#fields)
	for _, field in fields do
		local hasStart = field.start ~= -field.turn / 2
		out.run(field.name)
		writeName(out, Schema.KINDS, field.kind)
		writeFlags(
			out,
			field.grid > 0,
			field.radians,
			hasStart,
			field.maxSpeed,
			field.interpolation,
			field.role,
			field.columns
		)
		if hasStart then
			out.f64(field.start)
		end
		if field.grid > 0 and (field.kind == "angle" or field.kind == "rotation") then
			out.f64(field.tolerance)
		end
		if field.grid > 0 and field.kind == "angle" then
			out.varint(field.grid)
		elseif field.grid > 0 then
			out.f64(field.grid)
		end
		if field.maxSpeed then
			out.f64(field.maxSpeed)
		end
		writeName(out, Schema.INTERPOLATIONS, field.interpolation)
		writeName(out, Schema.ROLES, field.role)
		for _, column in field.columns or {} :: { string } do
			out.run(column)
		end
	end
end

local function readField(input: Types.Reader): Types.Field
	local name, kind, flags = input.run(), readName(input, Schema.KINDS), readFlags(input, 7)
	local field = Schema.field(name, kind, flags[2])
	field.start = if flags[3] then input.f64() else field.start
	if flags[1] then
		local isRound = kind == "angle" or kind == "rotation"
		field.tolerance = if isRound then input.f64() else 0
		field.grid = if kind == "angle" then input.count(2 ^ 30) else input.f64()
		field.tolerance = if isRound then field.tolerance else field.grid / 2
		assert(field.components > 0 and field.grid > 0 and field.grid < math.huge, "a grid is malformed")
	end
	field.maxSpeed = if flags[4] then input.f64() else nil
	field.interpolation = if flags[5] then readName(input, Schema.INTERPOLATIONS) else nil
	field.role = if flags[6] then readName(input, Schema.ROLES) else nil
	local columns: { string } = {}
	for index = 1, if flags[7] then math.max(field.components, 1) else 0 do
		columns[index] = input.run()
	end
	field.columns = if flags[7] then columns else nil
	return field
end

local function readFields(input: Types.Reader): { Types.Field }
	local fields: { Types.Field } = {}
	for index = 1, input.count(MOST_LISTED) do
		fields[index] = readField(input)
	end
	return fields
end

function Schema.write(schema: Types.Schema, from: number?, to: number?): string
	local out: Types.Writer = Bytes.writer()
	writeFlags(out, schema.handedness == "left", schema.forward, from, to)
	writeName(out, Schema.AXES, schema.up)
	writeName(out, Schema.AXES, schema.forward)
	if from then
		out.signed(from)
	end
	if to then
		out.signed(to)
	end
	out.varint(schema.timeTolerance)
	out.varint(#schema.tracks)
	for _, track in schema.tracks do
		out.run(track.name)
		writeFlags(out, track.shape.sparse, track.rate)
		if track.rate then
			out.f64(track.rate)
		end
		out.varint(track.maxGap)
		writeFields(out, track.flat or track.fields)
	end
	out.varint(#schema.events)
	for _, kind in schema.events do
		out.run(kind.name)
		writeFields(out, kind.flat or kind.fields)
	end
	return out.take()
end

-- Also gives the visible span.
function Schema.read(bytes: string): (Types.Schema, number?, number?)
	local input: Types.Reader = Bytes.reader(bytes)
	local flags, up = readFlags(input, 4), readName(input, Schema.AXES)
	local forward = if flags[2] then readName(input, Schema.AXES) else nil
	local from = if flags[3] then input.signed() else nil
	local to = if flags[4] then input.signed() else nil
	local schema: Types.Schema = {
		up = up,
		forward = forward,
		handedness = if flags[1] then "left" else "right",
		timeTolerance = input.count(),
		tracks = {},
		events = {},
	}
	for index = 1, input.count(MOST_LISTED) do
		local name, has = input.run(), readFlags(input, 2)
		local rate = if has[2] then input.f64() else nil
		local maxGap, fields = input.count(), readFields(input)
		schema.tracks[index] =
			{ name = name, rate = rate, maxGap = maxGap, fields = fields, shape = Shape.new(fields, has[1]) }
	end
	for index = 1, input.count(MOST_LISTED) do
		local name, fields = input.run(), readFields(input)
		schema.events[index] = { name = name, fields = fields, shape = Shape.new(fields, false) }
	end
	return schema, from, to
end

-- The number of the track of this name.
function Schema.track(schema: Types.Schema, name: string): number
	for index, track in schema.tracks do
		if track.name == name and not track.main then
			return index
		end
	end
	error(`there is no track "{name}"`, 3)
end

-- `set` counts the tracks and then the kinds of event, from 1.
function Schema.layoutOf(schema: Types.Schema, set: number): Types.Layout?
	return schema.tracks[set] or schema.events[set - #schema.tracks] :: any
end

-- The numbers of the stored tracks that make up a track, starting with its own.
function Schema.layersOf(schema: Types.Schema, main: number): { number }
	return schema.tracks[main].layers or { main }
end

-- The number of every stored track, with each further layer after its main track.
function Schema.streamsByTrack(schema: Types.Schema): { number }
	local streams: { number } = {}
	for main, track in schema.tracks do
		if not track.main then
			local layers = Schema.layersOf(schema, main)
			table.move(layers, 1, #layers, #streams + 1, streams)
		end
	end
	return streams
end

-- The name that a game knows a stored track by.
function Schema.nameOf(schema: Types.Schema, stream: number): string
	return schema.tracks[schema.tracks[stream].main or stream].name
end

-- The schema as a game sees it. `tracks` are those that have entities, and `globals` are the others. No layer is listed.
function Schema.listed(schema: Types.Schema): any
	local listed: any = table.clone(schema)
	listed.tracks = {}
	listed.globals = {}
	for _, track in schema.tracks do
		if not track.main then
			table.insert(if track.global then listed.globals else listed.tracks, track)
		end
	end
	return listed
end

return Schema
