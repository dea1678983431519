-- Compares what Luau reads with what is expected.

local Roles = require("../src/Core/Roles")
local Schema = require("../src/Core/Schema")
local Tree = require("../src/Core/Tree")
local parseAny = require("../src/Core/Any")

-- The metatable of the value of an `any` field, which the conformance files give as text.
local PARSED = {}

local Describe = {}

-- Numbers may differ by one part in 10^12, as the conformance files allow.
function Describe.same(place, found, expected)
	if found == expected then
		return
	elseif getmetatable(found) == PARSED then
		Describe.same(place, found.value, if expected then parseAny(expected) else nil)
	elseif type(found) == "table" and type(expected) == "table" then
		for _, side in { found, expected } do
			for key in side do
				Describe.same(`{place}.{key}`, found[key], expected[key])
			end
		end
	elseif type(found) == "number" and type(expected) == "number" then
		assert(
			math.abs(found - expected) <= 1e-12 * math.max(math.abs(expected), 1),
			`{place} is {found}, not {expected}`
		)
	else
		error(`{place} is {found}, not {expected}`)
	end
end

local function micros(seconds)
	return math.round(1e6 * seconds)
end

local function digits(whole)
	return if type(whole) == "number" then string.format("%.0f", whole) else whole or nil
end

local function cells(row, fields, values)
	local first = #row
	for index, field in fields do
		local value = Tree.get(field, values)
		row[first + index] = if value and field.kind == "bytes"
			then { string.byte(value, 1, -1) }
			elseif field.kind == "int" or field.kind == "entity" then digits(value)
			elseif field.kind == "any" then setmetatable({ value = value }, PARSED)
			else value
	end
	return row
end

local function frame(track, time, entities, note)
	local rows = {}
	for row, entity in entities do
		rows[row] = cells({ digits(entity.id), entity[note] }, track.fields, entity.value)
	end
	return { micros(time), rows }
end

-- A global track's value as a row.
function Describe.shown(player, track)
	if not track.global then
		return player.entities(track.name)
	end
	local value, origin = player.global(track.name)
	return { if origin then { id = 0, value = value, origin = origin } else nil }
end

local function played(player, track, space, expected)
	local frames = {}
	player.space = space
	for at, moment in expected do
		player.seek(moment[1] / 1e6)
		frames[at] = frame(track, player.time(), Describe.shown(player, track), "origin")
	end
	return frames
end

local function addStructure(json, described, replay, track)
	described.global, described.places, described.roles = track.global == true, {}, {}
	for index, field in track.fields do
		local element = if field.element then { field.element - 1, field.count } else nil
		described.places[index] = { field.path or { field.name }, element, field.rig and field.rig.name }
		for number, bone in if field.rig then field.rig.bones else {} do
			json.rigs[field.rig.name] = json.rigs[field.rig.name] or {}
			json.rigs[field.rig.name][number] = { bone.name, bone.parent and bone.parent - 1, bone.offset }
		end
	end
	for _, role in Schema.ALL_ROLES do
		local index = if role == "position" then Roles.position(track) else Roles.named(track, role)
		described.roles[role] = index and track.fields[index].name
	end
	json.chapters = {}
	for index, chapter in replay.chapters() do
		json.chapters[index] = { chapter.name, micros(chapter.startTime), micros(chapter.endTime) }
	end
end

local function describeTrack(replay, player, track, expected)
	local described = { name = track.name, fields = {}, frames = {} }
	for at, field in track.fields do
		described.fields[at] = { field.name, field.kind, field.tolerance }
	end
	local nested = {}
	for time, entities in replay.frames(track.name, "local") do
		table.insert(described.frames, frame(track, time, entities, "cut"))
		table.insert(nested, {})
		for row, entity in entities do
			nested[#nested][row] = entity.value
		end
	end
	described.nested = if expected.nested then nested else nil
	described.played = played(player, track, "local", expected.played)
	described.world = if expected.world then played(player, track, "world", expected.world) else nil
	return described
end

-- In the form of the conformance files. `expected` gives only the times to play, and which parts there are.
function Describe.contents(Kineo, replay, expected)
	local json = {
		start = micros(replay.startTime),
		["end"] = micros(replay.endTime),
		lost = {},
		labels = {},
		attachments = {},
		events = {},
		tracks = {},
	}
	for _, key in { "finished", "metadata", "participants", "tags" } do
		json[key] = replay[key]
	end
	for _, loss in replay.losses() do
		if loss.track then
			table.insert(json.lost, { loss.track, micros(loss.from), micros(loss.to) })
		end
	end
	for id, label in replay.labels do
		table.insert(json.labels, { digits(id), label.name, label.account })
	end
	table.sort(json.labels, function(one, other)
		return tonumber(one[1]) < tonumber(other[1])
	end)
	for _, item in require("../src/Core/Notes").earlierLabels(replay.contents.notes) do
		json.earlier_labels = json.earlier_labels or {}
		table.insert(json.earlier_labels, { digits(item.id), item.label.name, item.label.account, item.ending })
	end
	for name, bytes in replay.attachments do
		json.attachments[name] = { string.byte(bytes, 1, -1) }
	end
	for event in replay.events() do
		local entities, values = {}, {}
		for index, id in event.entities do
			entities[index] = digits(id)
		end
		for _, kind in replay.schema.events do
			values = if kind.name == event.kind then cells({}, kind.fields, event.value) else values
		end
		table.insert(json.events, { micros(event.time), event.kind, entities, values })
	end
	json.rigs = if expected.rigs then {} else nil
	for index, track in replay.contents.schema.tracks do
		if not track.main then
			json.tracks[index] = describeTrack(replay, Kineo.newPlayer(replay), track, expected.tracks[index])
			if expected.rigs then
				addStructure(json, json.tracks[index], replay, track)
			end
		end
	end
	return json
end

return Describe
