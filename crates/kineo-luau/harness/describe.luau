-- Compares what Luau reads with what is expected.

local Describe = {}

-- Numbers may differ by one part in 10^12, as the conformance files allow.
function Describe.same(place, found, expected)
	if type(found) == "table" and type(expected) == "table" then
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
	elseif found ~= expected then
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
		local value = values[field.name]
		row[first + index] = if value and field.kind == "bytes"
			then { string.byte(value, 1, -1) }
			elseif field.kind == "int" then digits(value)
			else value
	end
	return row
end

-- In the form of the conformance files. `expected` gives only the times to play.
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
	for index, track in replay.schema.tracks do
		local function frame(time, entities, note)
			local rows = {}
			for row, entity in entities do
				rows[row] = cells({ digits(entity.id), entity[note] }, track.fields, entity.value)
			end
			return { micros(time), rows }
		end
		local described, player = { name = track.name, fields = {}, frames = {}, played = {} }, Kineo.newPlayer(replay)
		for at, field in track.fields do
			described.fields[at] = { field.name, field.kind, field.tolerance }
		end
		for time, entities in replay.frames(track.name) do
			table.insert(described.frames, frame(time, entities, "cut"))
		end
		for at, played in expected.tracks[index].played do
			player.seek(played[1] / 1e6)
			described.played[at] = frame(player.time(), (player.entities(track.name)), "origin")
		end
		json.tracks[index] = described
	end
	return json
end

return Describe
