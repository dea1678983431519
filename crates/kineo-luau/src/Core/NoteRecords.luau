--!strict
-- Notes as records, and back.

local Bytes = require("./Bytes")
local Chapters = require("./Chapters")
local Container = require("./Container")
local Notes = require("./Notes")
local Types = require("./Types")

local METADATA, ALL_LABELS, NEW_LABELS, ATTACHMENT = 3, 4, 5, 6
local METADATA_CHANGES, ALL_EARLIER_LABELS, MORE_EARLIER_LABELS, IMPERSONAL_FIELDS = 7, 8, 9, 10
local ALL_CHAPTERS, CHAPTER_CHANGES = 13, 14
local LAST_KNOWN = CHAPTER_CHANGES
local FIRST_REQUIRED = 0x80

local REMOVED, NAMED, WITH_ACCOUNT = 0, 1, 2
-- A change to the metadata opens with the length of its first text, times this, plus its action.
local ACTIONS = 8
local SET, REMOVE, ADD_PARTICIPANT, REMOVE_PARTICIPANT, ADD_TAG = 0, 1, 2, 3, 4

type Add = (kind: number, name: string, body: string) -> ()

local function writeMetadata(notes: Types.Notes): string
	local out: Types.Writer, keys = Bytes.writer(), Notes.sortedKeys(notes.metadata, nil)
	out.varint(#keys)
	for _, key in keys do
		out.run(key)
		out.run(notes.metadata[key])
	end
	for _, list in { notes.participants, notes.tags } do
		out.varint(#list)
		for _, text in list do
			out.run(text)
		end
	end
	return out.take()
end

local function readMetadata(input: Types.Reader, notes: Types.Notes)
	local read = Notes.empty()
	for _ = 1, input.count() do
		local key = input.run()
		read.metadata[key] = input.run()
	end
	for _, list in { read.participants, read.tags } do
		for index = 1, input.count() do
			list[index] = input.run()
		end
	end
	notes.metadata, notes.participants, notes.tags = read.metadata, read.participants, read.tags
end

local function readMetadataChanges(input: Types.Reader, notes: Types.Notes)
	while input.left() > 0 do
		local opening = input.count()
		local action, subject = opening % ACTIONS, input.bytes(opening // ACTIONS)
		if action == SET or action == REMOVE then
			(notes.metadata :: any)[subject] = if action == SET then input.run() else nil
		elseif action == ADD_PARTICIPANT or action == ADD_TAG then
			Notes.addOnce(if action == ADD_TAG then notes.tags else notes.participants, subject)
		elseif action == REMOVE_PARTICIPANT then
			table.remove(notes.participants, table.find(notes.participants, subject) or 0)
		else
			error("a change to the metadata is malformed", 0)
		end
	end
end

local function writeLabels(list: { Types.Labelled }): string
	local out: Types.Writer = Bytes.writer()
	for _, item in list do
		out.varint(item.id)
		if item.ending then
			out.signed(item.ending)
		end
		out.byte(if item.label.account then WITH_ACCOUNT else NAMED)
		out.run(item.label.name)
		if item.label.account then
			out.run(item.label.account)
		end
	end
	return out.take()
end

local function readLabel(input: Types.Reader): Types.Label?
	local form = input.byte()
	if form == REMOVED then
		return nil
	end
	return { name = input.run(), account = if form == WITH_ACCOUNT then input.run() else nil }
end

-- Every label that it meets goes in `superseded`, until the last record has shown which are not.
local function readLabels(input: Types.Reader, notes: Types.Notes)
	while input.left() > 0 do
		local id, label = input.whole(), readLabel(input);
		(notes.labels :: any)[id] = label
		if label then
			notes.superseded[#notes.superseded + 1] = { id = id, label = label }
		end
	end
end

local function readEarlierLabels(input: Types.Reader, notes: Types.Notes)
	while input.left() > 0 do
		local id, ending = input.whole(), input.signed()
		Notes.addEarlier(notes, id, readLabel(input) or error("an earlier label is malformed", 0), ending)
	end
end

local function keepOnlySuperseded(notes: Types.Notes)
	local known: { [string]: boolean } = {}
	local function isNew(item: Types.Labelled): boolean
		local key = string.pack("s4s4s4", `{item.id}`, item.label.name, item.label.account or "")
		local was = known[key]
		known[key] = true
		return not was
	end
	for _, list in { Notes.lastLabels(notes), Notes.earlierLabels(notes) } do
		for _, item in list do
			isNew(item)
		end
	end
	local met = notes.superseded
	notes.superseded = {}
	for _, item in met do
		if isNew(item) then
			table.insert(notes.superseded, item)
		end
	end
end

local function writeImpersonal(notes: Types.Notes): string
	local out: Types.Writer = Bytes.writer()
	for _, set in Notes.sortedKeys(notes.impersonal, nil) do
		for _, field in Notes.sortedKeys(notes.impersonal[set], nil) do
			out.varint(set - 1)
			out.varint(field - 1)
		end
	end
	return out.take()
end

local function readImpersonal(input: Types.Reader, notes: Types.Notes)
	while input.left() > 0 do
		Notes.markImpersonal(notes, input.count() + 1, input.count() + 1)
	end
end

-- A malformed record counts as a damaged one.
local function readChapters(body: string, isAll: boolean, notes: Types.Notes)
	local isIntact, chapters = pcall(Chapters.read, body)
	if isIntact and isAll then
		notes.chapters = chapters
	elseif isIntact then
		for number, chapter in chapters :: Types.Chapters do
			notes.chapters[number] = chapter
		end
	end
end

local function apply(notes: Types.Notes, kind: number, name: string, body: string?)
	-- Only the last list counts, even if it is damaged. An earlier one may list a field that has since held names.
	if kind == IMPERSONAL_FIELDS then
		notes.impersonal = {}
	end
	if not body then
		return
	end
	local input: Types.Reader = Bytes.reader(body)
	if kind == METADATA then
		readMetadata(input, notes)
	elseif kind == METADATA_CHANGES then
		readMetadataChanges(input, notes)
	elseif kind == ALL_LABELS or kind == NEW_LABELS then
		notes.labels = if kind == NEW_LABELS then notes.labels else {}
		readLabels(input, notes)
	elseif kind == ALL_EARLIER_LABELS or kind == MORE_EARLIER_LABELS then
		notes.earlier = if kind == MORE_EARLIER_LABELS then notes.earlier else {}
		readEarlierLabels(input, notes)
	elseif kind == IMPERSONAL_FIELDS then
		readImpersonal(input, notes)
	elseif kind == ALL_CHAPTERS or kind == CHAPTER_CHANGES then
		readChapters(body, kind == ALL_CHAPTERS, notes)
	elseif kind == ATTACHMENT then
		notes.attachments[name] = body
	end
end

local function isKnown(kind: number): boolean
	return kind >= METADATA and kind <= LAST_KNOWN
end

local NoteRecords = {}

function NoteRecords.write(notes: Types.Notes, add: Add)
	if next(notes.metadata) or #notes.participants + #notes.tags > 0 then
		add(METADATA, "", writeMetadata(notes))
	end
	if next(notes.labels) then
		add(ALL_LABELS, "", writeLabels(Notes.lastLabels(notes)))
	end
	if next(notes.earlier) then
		add(ALL_EARLIER_LABELS, "", writeLabels(Notes.earlierLabels(notes)))
	end
	if next(notes.chapters) then
		add(ALL_CHAPTERS, "", Chapters.write(notes.chapters))
	end
	if next(notes.impersonal) then
		add(IMPERSONAL_FIELDS, "", writeImpersonal(notes))
	end
	for _, name in Notes.sortedKeys(notes.attachments, nil) do
		add(ATTACHMENT, name, notes.attachments[name])
	end
end

function NoteRecords.read(records: { Types.Record }): Types.Notes
	local notes: Types.Notes = Notes.empty()
	for _, record in records do
		if record.body and record.kind > 0 and record.kind < FIRST_REQUIRED and not isKnown(record.kind) then
			table.insert(notes.unknown, record)
		end
	end
	for _, item: Types.Numbered in Container.bySerial(records, isKnown) do
		apply(notes, item.record.kind, item.name, item.record.body)
	end
	keepOnlySuperseded(notes)
	return notes
end

return NoteRecords
