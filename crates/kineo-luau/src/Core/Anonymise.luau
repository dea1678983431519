--!strict
-- Anonymising one account by identity, as docs/recording.md says: its labels over time, then the text that names it.

local Events = require("./Events")
local Glb = require("./Glb")
local Json = require("./Json")
local Notes = require("./Notes")
local Pseudonyms = require("./Pseudonyms")
local Schema = require("./Schema")
local Shape = require("./Shape")
local Types = require("./Types")
local Values = require("./Values")
local Whole = require("./Whole")

-- The attachments that stay. Any other may show a name or a face.
local LEVEL_BOXES, LEVEL_MESHES = "level.json", "level.glb"
-- Metadata about the match and not its people, even if a player is named after the map.
local IMPERSONAL_KEYS =
	{ "game", "version", "map", "date", "score", "entity_names", "time_origin", "cut_short_seconds" }

-- Where some JSON is, which decides what in it may name someone. A level's numbers are never accounts. In an `any`
-- field, a key that is exactly a name belongs to a map, such as a scoreboard.
type Place = "text" | "level" | "gltf" | "any"

return function(schema: Types.Schema, notes: Types.Notes, account: string, names: { string }): Types.Anonymiser
	local pseudonyms: Types.Pseudonyms = Pseudonyms.of(notes, account, names)
	local findings: Types.Findings = { hasChanged = false, warnings = {} }

	local numeric: Types.Whole = Whole.normal(account, false) or 0
	local numericPseudonym: string? = if pseudonyms.number(numeric) ~= numeric
		then string.format("%.0f", pseudonyms.number(numeric) :: any)
		else nil

	local function warnOf(warning: string)
		Notes.addOnce(findings.warnings, warning)
	end

	local function noting<Value>(old: Value, new: Value): Value
		findings.hasChanged = findings.hasChanged or old ~= new
		return new
	end

	local function number(old: Types.Whole): Types.Whole
		return noting(old, pseudonyms.number(old))
	end

	-- Most text is the same from one frame to the next.
	local filtered: { [string]: string } = setmetatable({}, { __mode = "v" }) :: any
	local function filter(text: string): string
		filtered[text] = filtered[text] or pseudonyms.filter.apply(text)
		return filtered[text]
	end

	local function json(text: string, tokens: { Types.JsonToken }, place: Place): string
		local lastKey = ""
		local function change(token: Types.JsonToken): string
			lastKey = if token.kind == "key" then token.value else lastKey
			local isAccount = token.value == account and numericPseudonym ~= nil
			if token.kind == "text" then
				local mustStay = place == "gltf" and Glb.isKeyword(lastKey, token.value)
				return if mustStay then token.value else filter(token.value)
			elseif token.kind == "key" and token.value == "images" and place == "gltf" then
				warnOf(`"{LEVEL_MESHES}" has pictures, which stay; they may show a name or a face`)
			elseif isAccount and place ~= "level" and place ~= "gltf" then
				return if token.kind == "key" then pseudonyms.account else numericPseudonym :: string
			elseif token.kind == "key" and place == "any" and pseudonyms.filter.isSpelled(token.value) then
				warnOf(`the key "{token.value}" in an any field is someone's name, so it is replaced`)
				return filter(token.value)
			elseif token.kind == "key" and filter(token.value) ~= token.value then
				warnOf(`the JSON key "{token.value}" holds a name; it stays, since only values change`)
			elseif isAccount then
				warnOf(`the level's number {account} is also an account; it stays`)
			end
			return token.value
		end
		return Json.rewrite(text, tokens, change)
	end

	-- JSON keeps its structure, and other text is searched whole. In a text, a name such as "[1]" is not taken as JSON.
	local function document(text: string, place: Place): string
		local tokens: { Types.JsonToken }? = nil
		if utf8.len(text) and not (place == "text" and pseudonyms.filter.isHidden(text)) then
			tokens = if place == "any" then Json.valueTokens(text, 1) else Json.tokens(text)
		end
		return noting(text, if tokens then json(text, tokens, place) else filter(text))
	end

	local function levelMeshes(bytes: string): string?
		local text: string?, binary: string? = Glb.read(bytes)
		local tokens: { Types.JsonToken }? = if text then Json.tokens(text) else nil
		if text and tokens then
			return noting(bytes, Glb.write(json(text, tokens, "gltf"), binary))
		end
		warnOf(`"{LEVEL_MESHES}" was dropped, since it is not binary glTF 2`)
		return nil
	end

	local function int(frame: Types.Frame, at: number)
		local low = frame.cells[at]
		local old = Whole.unsigned(low % 2 ^ 32, (frame.cells[at + 1] + low // 2 ^ 32) % 2 ^ 32)
		local newLow: number, newHigh: number = Whole.halves(number(old))
		frame.cells[at], frame.cells[at + 1] = Whole.wrap(newLow), Whole.wrap(newHigh + newLow // 2 ^ 31)
	end

	local function blob(text: string, id: Types.Whole?, time: number): string
		local label: Types.Label? = if id then Notes.labelAt(notes, id, time) else nil
		-- An entity's own name is its own, whoever else is called that.
		if id and label and label.account and label.name == text then
			return noting(text, pseudonyms.label(id, label).name)
		end
		return document(text, "text")
	end

	local function blobField(set: number, frame: Types.Frame, row: number, index: number, isPersonal: boolean)
		local layout: Types.Layout = Schema.layoutOf(schema, set)
		local shape, field = layout.shape, layout.fields[index]
		local stored = field.stored or index
		local at = (row - 1) * #shape.blobs + shape.places[stored]
		local text = frame.blobs[at]
		-- Of an unknown value only the reason is kept, since a stranger's file could hide anything there.
		if Shape.has(shape, frame, row, 1 + stored) then
			local code: number = Values.absence(layout, frame, row, index)
			frame.blobs[at] = if code > 0 then string.char(code) else ""
		elseif field.kind ~= "bytes" and not utf8.len(text) then
			Shape.mark(shape, frame, row, 1 + stored)
			frame.blobs[at] = ""
		elseif isPersonal and field.kind == "any" then
			frame.blobs[at] = document(text, "any")
		elseif isPersonal then
			frame.blobs[at] = blob(text, if set <= #schema.tracks then frame.ids[row] else nil, frame.time)
		end
	end

	-- Replaces the ints and the text of the personal fields, in place. An `entity` field always follows its entity.
	local function values(set: number, frame: Types.Frame)
		local layout: Types.Layout = Schema.layoutOf(schema, set)
		local shape, impersonal: { [number]: boolean } = layout.shape, notes.impersonal[set] or {}
		for row in frame.ids do
			for index, field in layout.fields do
				local stored = field.stored or index
				local isPersonal = not impersonal[stored]
				local mayBeAccount = field.kind == "entity" or (field.kind == "int" and isPersonal)
				if Values.isBlob(field) then
					blobField(set, frame, row, index, isPersonal)
				elseif mayBeAccount and not Shape.has(shape, frame, row, 1 + stored) then
					int(frame, (row - 1) * shape.width + shape.places[stored] + 1)
				end
			end
		end
	end

	local function undeclaredKind(kind: string): string
		if pseudonyms.filter.isHidden(kind) then
			warnOf(`the kind of event "{kind}" is also someone's name; it stays, since the game may depend on it`)
			return kind
		end
		local changed = noting(kind, filter(kind))
		-- A reader would expect a declared kind's fields.
		while Events.position(schema, changed) do
			changed ..= "_"
		end
		return changed
	end

	local function event(frame: Types.Frame): Types.Frame
		local parts: Types.EventParts = Events.split(schema, frame)
		for index, id in parts.entities do
			parts.entities[index] = if type(id) == "boolean" then id else number(id)
		end
		if parts.row then
			values(#schema.tracks + (Events.position(schema, parts.kind) or 0), parts.row)
		else
			parts.kind = undeclaredKind(parts.kind)
		end
		return Events.join(frame.time, parts)
	end

	local function track(stream: number, original: Types.Frame): Types.Frame
		local frame: Types.Frame = {
			time = original.time,
			ids = original.ids,
			cells = table.clone(original.cells),
			blobs = table.clone(original.blobs),
		}
		values(stream, frame)
		local rows: { [Types.Whole]: number } = {}
		for row, id in frame.ids do
			rows[number(id)] = row
		end
		local sorted: Types.Frame = { time = frame.time, ids = {}, cells = {}, blobs = {} }
		for index, id in Notes.sortedKeys(rows, Whole.less) do
			Shape.copy(schema.tracks[stream].shape, frame, rows[id], sorted)
			sorted.ids[index] = id
		end
		return sorted
	end

	local function label(id: Types.Whole, old: Types.Label): Types.Label
		local new = noting(old, pseudonyms.label(id, old))
		if new == old and not old.account and filter(old.name) ~= old.name then
			warnOf(`the label "{old.name}" holds a name, but has no account, so it stays`)
		end
		return new
	end

	local function metadata(old: Types.Notes, new: Types.Notes)
		local keys: { string } = Notes.sortedKeys(old.metadata, nil)
		local collisions = 0
		for _, key in keys do
			local isPersonal = not table.find(IMPERSONAL_KEYS, key)
			local newKey = if isPersonal then noting(key, filter(key)) else key
			-- Keys that differ only in the case of a name must not overwrite each other.
			while newKey ~= key and (old.metadata[newKey] or new.metadata[newKey]) do
				collisions += 1
				newKey = `{filter(key)}_{collisions}`
			end
			new.metadata[newKey] = if isPersonal then document(old.metadata[key], "text") else old.metadata[key]
		end
		for index, other in old.participants do
			new.participants[index] = noting(other, if other == account then pseudonyms.account else other)
		end
		for _, tag in old.tags do
			Notes.addOnce(new.tags, noting(tag, filter(tag)))
		end
	end

	local function anonymiseNotes(old: Types.Notes): Types.Notes
		local new = Notes.empty()
		new.impersonal = old.impersonal
		metadata(old, new)
		for _, item in Notes.lastLabels(old) do
			new.labels[number(item.id)] = label(item.id, item.label)
		end
		for _, item in Notes.earlierLabels(old) do
			Notes.addEarlier(new, number(item.id), label(item.id, item.label), item.ending or 0)
		end
		for key, chapter in old.chapters do
			new.chapters[key] = table.clone(chapter)
			new.chapters[key].name = noting(chapter.name, filter(chapter.name))
		end
		for _, name: string in Notes.sortedKeys(old.attachments, nil) do
			if name == LEVEL_BOXES then
				new.attachments[name] = document(old.attachments[name], "level")
			elseif name == LEVEL_MESHES then
				new.attachments[name] = levelMeshes(old.attachments[name]) :: string
			else
				warnOf(`the attachment "{name}" was dropped, since it may show a name or a face`)
			end
		end
		for _, record in old.unknown do
			warnOf(`a record of the unknown kind {record.kind} was dropped, since it may hold names`)
		end
		return new
	end

	if not pseudonyms.hasName then
		warnOf(`no label is linked to the account "{account}", so its name is not known and may remain`)
	end
	return {
		findings = findings,
		notes = anonymiseNotes,
		frame = function(stream: number, frame: Types.Frame): Types.Frame
			return if stream == 0 then event(frame) else track(stream, frame)
		end,
	}
end
