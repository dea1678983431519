--!strict
-- The structure record, which says how the schema's flat fields and tracks make up the game's own.

local Bytes = require("./Bytes")
local Rigs = require("./Rigs")
local Roles = require("./Roles")
local Schema = require("./Schema")
local Types = require("./Types")
local joinGroups = require("./Groups")

-- The sorts of item.
local RIG, FIELD, GLOBAL, LAYER, FORWARD = 0, 1, 2, 3, 4
-- The flags of a field.
local IS_WHOLE, HAS_COUNT, HAS_ROLE, HAS_RIG = 1, 2, 4, 8
-- The flags of a layer.
local HAS_FROM, HAS_TO = 1, 2

local MOST_SPLITS = 31
local KINDS_WITHOUT_COUNT = { "text", "bytes", "any" }

local function readGroup(input: Types.Reader, rigs: { Types.Rig }): Types.Group
	local kind: string = assert(Schema.ALL_KINDS[input.byte() + 1], "a kind is from a later release")
	local flags = input.byte()
	local group: Types.Group = { kind = kind, isWhole = bit32.btest(flags, IS_WHOLE), splits = {} }
	if bit32.btest(flags, HAS_COUNT) then
		local count = input.count(Schema.MOST_LISTED)
		assert(count > 0 and not table.find(KINDS_WITHOUT_COUNT, kind), "a count does not suit its field")
		group.count = count
	end
	if bit32.btest(flags, HAS_ROLE) then
		-- A role from a later release is left out.
		local role: string? = Schema.ALL_ROLES[input.byte() + 1]
		group.role = if role and Roles.suits(kind, role) then role else nil
	end
	if bit32.btest(flags, HAS_RIG) then
		local rig = assert(rigs[input.count() + 1], "a rig is missing")
		assert(kind == "rotation" and group.count == #rig.bones, "a rig does not suit its field")
		group.rig = rig
	end
	for index = 1, input.count(MOST_SPLITS) do
		group.splits[index] = input.count()
	end
	return group
end

local function readTrack(input: Types.Reader, schema: Types.Schema): (Types.Track, number)
	local stream = input.count() + 1
	return assert(schema.tracks[stream], "a track is missing"), stream
end

local function readLayer(input: Types.Reader, schema: Types.Schema)
	local track, stream = readTrack(input, schema)
	local _, main = readTrack(input, schema)
	local flags = input.byte()
	track.from = if bit32.btest(flags, HAS_FROM) then input.time() else nil
	track.to = if bit32.btest(flags, HAS_TO) then input.time() else nil
	if main ~= stream then
		track.main = main
	end
end

local function isSame(one: any, other: any): boolean
	if one == other or type(one) ~= "table" or type(other) ~= "table" then
		return one == other
	end
	for key, part in one do
		if not isSame(part, other[key]) then
			return false
		end
	end
	for key in other do
		if one[key] == nil then
			return false
		end
	end
	return true
end

local function attachLayers(schema: Types.Schema)
	local hasMetLayer = false
	for stream, track in schema.tracks do
		if not track.main then
			assert(not hasMetLayer, "a main track comes after a layer")
			continue
		end
		hasMetLayer = true
		local main = schema.tracks[track.main]
		assert(not main.main, "a layer belongs to a layer")
		assert(main.global == track.global and isSame(main.fields, track.fields), "a layer is unlike its track")
		local layers: { number } = main.layers or { track.main }
		table.insert(layers, stream)
		main.layers = layers
	end
end

local function copyEach(list: { any }): { any }
	local copies = {}
	for index, item in list do
		copies[index] = table.clone(item)
	end
	return copies
end

local function flag(bit: number, isSet: any): number
	return if isSet then bit else 0
end

local function writeGroup(out: Types.Writer, field: Types.Field, path: { string }, rig: number?)
	local role = if field.role and not table.find(Schema.ROLES, field.role) then field.role else nil
	Schema.writeName(out, Schema.ALL_KINDS, field.kind)
	out.byte(flag(IS_WHOLE, #path == 0) + flag(HAS_COUNT, field.count) + flag(HAS_ROLE, role) + flag(HAS_RIG, rig))
	if field.count then
		out.varint(field.count)
	end
	Schema.writeName(out, Schema.ALL_ROLES, role)
	if rig then
		out.varint(rig - 1)
	end

	out.varint(math.max(#path - 1, 0))
	local start = 0
	for depth = 1, #path - 1 do
		local dot = start + #path[depth]
		out.varint(dot)
		start = dot + 1
	end
end

local function writeLayer(out: Types.Writer, track: Types.Track, stream: number)
	out.varint(stream - 1)
	out.varint((track.main or stream) - 1)
	out.byte(flag(HAS_FROM, track.from) + flag(HAS_TO, track.to))
	if track.from then
		out.signed(track.from)
	end
	if track.to then
		out.signed(track.to)
	end
end

local Structure = {}

-- Returns the schema that the record makes of the `flat` one. It fails if the record is malformed or does not fit.
function Structure.read(bytes: string, flat: Types.Schema): Types.Schema
	local schema = table.clone(flat)
	schema.tracks = copyEach(flat.tracks)
	schema.events = copyEach(flat.events)
	local rigs: { Types.Rig } = {}
	-- Equal rigs share a table, so that comparing two layers never looks inside one.
	local rigsByBytes: { [string]: Types.Rig } = {}
	local groups: { [Types.Layout]: { [number]: Types.Group } } = {}

	local items: Types.Reader = Bytes.reader(bytes)
	while items.left() > 0 do
		local sort = items.byte()
		local body = items.run()
		local input: Types.Reader = Bytes.reader(body)
		if sort == RIG then
			assert(#rigs < Schema.MOST_LISTED, "there are too many rigs")
			local rig: Types.Rig = Rigs.read(input)
			local known = string.sub(body, 1, #body - input.left())
			rigsByBytes[known] = rigsByBytes[known] or rig
			table.insert(rigs, rigsByBytes[known])
		elseif sort == FIELD then
			local layout: Types.Layout = assert(Schema.layoutOf(schema, input.count() + 1), "a set is missing")
			local first = input.count(#layout.fields - 1) + 1
			groups[layout] = groups[layout] or {}
			groups[layout][first] = readGroup(input, rigs)
		elseif sort == GLOBAL then
			local track = readTrack(input, schema)
			track.global = true
		elseif sort == LAYER then
			readLayer(input, schema)
		elseif sort == FORWARD then
			local track = readTrack(input, schema)
			track.forward = assert(Schema.AXES[input.byte() + 1], "there is no such axis")
		end
	end

	for layout, byFirst in groups do
		layout.flat = layout.fields
		layout.fields = joinGroups(layout.fields, byFirst)
	end
	attachLayers(schema)
	return schema
end

-- The record is empty if the schema has only flat fields and ordinary tracks.
function Structure.write(schema: Types.Schema): string
	local items: Types.Writer = Bytes.writer()
	local function add(sort: number, write: (Types.Writer) -> ())
		local body: Types.Writer = Bytes.writer()
		write(body)
		items.byte(sort)
		items.run(body.take())
	end

	local rigNumbers: { [Types.Rig]: number } = {}
	local rigCount = 0
	local function numberOf(rig: Types.Rig): number
		if not rigNumbers[rig] then
			rigCount += 1
			rigNumbers[rig] = rigCount
			add(RIG, function(out: Types.Writer)
				Rigs.write(out, rig)
			end)
		end
		return rigNumbers[rig]
	end

	for set = 1, #schema.tracks + #schema.events do
		local layout: Types.Layout = Schema.layoutOf(schema, set)
		for index, field in layout.fields do
			local path = field.path
			if path and (field.element or 1) == 1 then
				local rig = if field.rig then numberOf(field.rig) else nil
				add(FIELD, function(out: Types.Writer)
					out.varint(set - 1)
					out.varint((field.stored or index) - 1)
					writeGroup(out, field, path, rig)
				end)
			end
		end
	end

	for _, stream: number in Schema.streamsByTrack(schema) do
		local track = schema.tracks[stream]
		if track.forward and not track.main then
			add(FORWARD, function(out: Types.Writer)
				out.varint(stream - 1)
				Schema.writeName(out, Schema.AXES, track.forward)
			end)
		end
		if track.global then
			add(GLOBAL, function(out: Types.Writer)
				out.varint(stream - 1)
			end)
		end
		if track.main or track.from or track.to then
			add(LAYER, function(out: Types.Writer)
				writeLayer(out, track, stream)
			end)
		end
	end
	return items.take()
end

return Structure
