--!strict
-- What a replay holds besides frames and events: metadata, labels over time, chapters, attachments, and which fields
-- name nobody.

local Schema = require("./Schema")
local Types = require("./Types")
local Whole = require("./Whole")

local Notes = {}

-- The end of a label that was replaced before any time had passed.
Notes.NEVER_SHOWN = -(2 ^ 52 - 1)

function Notes.empty(): Types.Notes
	return {
		metadata = {},
		participants = {},
		tags = {},
		labels = {},
		earlier = {},
		superseded = {},
		impersonal = {},
		chapters = {},
		attachments = {},
		unknown = {},
	}
end

function Notes.markImpersonal(notes: Types.Notes, set: number, field: number)
	notes.impersonal[set] = notes.impersonal[set] or {}
	notes.impersonal[set][field] = true
end

-- The notes that a recording starts with.
function Notes.declaredIn(schema: Types.Schema): Types.Notes
	local notes = Notes.empty()
	for set = 1, #schema.tracks + #schema.events do
		for index, field in (Schema.layoutOf(schema, set) :: Types.Layout).fields do
			if field.personal == false then
				Notes.markImpersonal(notes, set, index)
			end
		end
	end
	return notes
end

function Notes.copy(notes: Types.Notes): Types.Notes
	local copy: any = {}
	for name, part in notes :: any do
		copy[name] = table.clone(part)
	end
	for id, list in notes.earlier do
		copy.earlier[id] = table.clone(list)
	end
	return copy
end

function Notes.sortedKeys(map: any, less: any): { any }
	local keys = {}
	for key in map do
		table.insert(keys, key)
	end
	table.sort(keys, less)
	return keys
end

function Notes.addOnce(list: { string }, item: string)
	if not table.find(list, item) then
		table.insert(list, item)
	end
end

-- An id's labels end in order, so one that claims to end sooner than the last ends with it.
function Notes.addEarlier(notes: Types.Notes, id: Types.Whole, label: Types.Label, ending: number)
	local list: { Types.EarlierLabel } = notes.earlier[id] or {}
	table.insert(list, { label = label, ending = if #list > 0 then math.max(ending, list[#list].ending) else ending })
	notes.earlier[id] = list
end

function Notes.labelAt(notes: Types.Notes, id: Types.Whole, time: number): Types.Label?
	for _, earlier in notes.earlier[id] or {} :: { Types.EarlierLabel } do
		if time < earlier.ending then
			return earlier.label
		end
	end
	return notes.labels[id]
end

-- By id.
function Notes.lastLabels(notes: Types.Notes): { Types.Labelled }
	local list: { Types.Labelled } = {}
	for index, id in Notes.sortedKeys(notes.labels, Whole.less) do
		list[index] = { id = id, label = notes.labels[id] }
	end
	return list
end

-- By id, and then oldest first.
function Notes.earlierLabels(notes: Types.Notes): { Types.Labelled }
	local list: { Types.Labelled } = {}
	for _, id in Notes.sortedKeys(notes.earlier, Whole.less) do
		for _, earlier in notes.earlier[id] do
			list[#list + 1] = { id = id, label = earlier.label, ending = earlier.ending }
		end
	end
	return list
end

return Notes
