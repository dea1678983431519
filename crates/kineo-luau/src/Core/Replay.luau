--!strict
-- A recording, or a span of one. A damaged or unfinished file opens too.

local Chapters = require("./Chapters")
local Config = require("./Config")
local Cursor = require("./Cursor")
local Events = require("./Events")
local File = require("./File")
local Notes = require("./Notes")
local Scene = require("./Scene")
local Schema = require("./Schema")
local Types = require("./Types")
local newAgenda = require("./Agenda")
local newAnonymiser = require("./Anonymise")
local newBlocks = require("./Blocks")

-- A written clip keeps this many frames beyond each end, which is all that playback looks at.
local REACH = 14
local LOST_STRUCTURE = "the structure of the fields was damaged, so they stay flat, and a pose may be local to a parent"

local Replay = {}

local function extent(contents: Types.Contents): (number, number)
	local first: number, last: number = math.huge, -math.huge
	for _, block in contents.blocks do
		first, last = math.min(first, block.first), math.max(last, block.last)
	end
	local start = (contents.from or (if #contents.blocks > 0 then first else 0)) :: number
	return start, math.max((contents.to or last) :: number, start)
end

-- The frames of a stream that a file of the span between two times needs.
local function framesToWrite(contents: Types.Contents, stream: number, pause: (() -> ())?): Types.Frames
	local track: Types.Track? = contents.schema.tracks[stream]
	if not track then
		return newAgenda(contents, pause)(-math.huge, math.huge)
	end
	local from, to = extent(contents)
	local margin = if track.shape.sparse then 3 * track.maxGap else 0
	return Cursor.walk(Cursor.new(contents, stream), from - margin, to + margin, if margin > 0 then 1 else REACH)
end

local function entitiesIn(schema: Types.Schema, stream: number, frame: Types.Frame): { any }
	if stream == 0 then
		return Events.split(schema, frame).entities
	end
	return if schema.tracks[stream].global then {} else frame.ids
end

-- Returns each time at which a track has a recorded frame, with the entities that its layers list then.
local function recordedCasts(contents: Types.Contents, main: number): () -> (number?, Types.Cast)
	local from, to = extent(contents)
	local feeds: { { pull: () -> Types.Slice?, slice: Types.Slice? } } = {}
	for index, stream in Schema.layersOf(contents.schema, main) do
		local layer = contents.schema.tracks[stream]
		local first = math.max(from, layer.from or from)
		local last = math.min(to, layer.to or to)
		local pull = Cursor.walk(Cursor.new(contents, stream), first, last, 0)
		feeds[index] = { pull = pull, slice = (pull()) }
	end

	return function(): (number?, Types.Cast)
		local time: number? = nil
		for _, feed in feeds do
			if feed.slice then
				time = math.min(time or math.huge, feed.slice.time)
			end
		end
		local cast: Types.Cast = {}
		for _, feed in feeds do
			local slice = feed.slice
			if slice and slice.time == time then
				for _, id in slice.ids do
					cast[id] = cast[id] or slice
				end
				feed.slice = feed.pull()
			end
		end
		return time, cast
	end
end

-- A clip forgets the labels of entities that are not in it, and the participants that only those labels had.
local function forgetAbsent(notes: Types.Notes, present: { [Types.Whole]: boolean })
	local isNeeded: { [string]: boolean } = {}
	for _, list in { Notes.lastLabels(notes), Notes.earlierLabels(notes) } do
		for _, item in list do
			local account = item.label.account or ""
			isNeeded[account] = isNeeded[account] or present[item.id] == true
			if not present[item.id] then
				(notes.labels :: any)[item.id], (notes.earlier :: any)[item.id] = nil, nil
			end
		end
	end
	for index = #notes.participants, 1, -1 do
		if isNeeded[notes.participants[index]] == false then
			table.remove(notes.participants, index)
		end
	end
end

-- A superseded label of an id that still has one is kept without showing, so that it can yet be erased.
local function notesToWrite(original: Types.Notes): Types.Notes
	local notes = Notes.copy(original)
	for _, item in original.superseded do
		if notes.labels[item.id] then
			Notes.addEarlier(notes, item.id, item.label, Notes.NEVER_SHOWN)
		end
	end
	return notes
end

-- Gives the file, its notes, and what anonymising found.
function Replay.write(contents: Types.Contents, options: Types.WriteOptions): (string, Types.Notes, Types.Findings)
	local schema, from, to = contents.schema, extent(contents)
	local blocks, present: { [Types.Whole]: boolean }, feeds: { any } =
		newBlocks(schema, Config.blocks(options)), {}, {}
	for stream = 0, Events.lastStream(schema) do
		local pull = framesToWrite(contents, stream, options.pause)
		table.insert(feeds, { stream = stream, pull = pull, slice = (pull()), isLost = false })
	end
	local anonymiser: Types.Anonymiser? = if options.anonymise
		then newAnonymiser(schema, contents.notes, options.anonymise, options.names or {})
		else nil
	while true do
		local feed: any = nil
		for _, other in feeds do
			feed = if other.slice and (not feed or other.slice.time < feed.slice.time) then other else feed
		end
		if not feed then
			break
		end
		local slice: Types.Frame = (feed :: any).slice
		blocks.advance(slice.time)
		blocks.push(feed.stream, if anonymiser then anonymiser.frame(feed.stream, slice) else slice, feed.isLost)
		for _, id in entitiesIn(schema, feed.stream, slice) do
			present[id] = true
		end
		feed.slice, feed.isLost = feed.pull()
		if options.pause then
			options.pause()
		end
	end

	local written, notes = table.clone(contents), notesToWrite(contents.notes)
	if contents.to then
		forgetAbsent(notes, present)
		notes.chapters = Chapters.within(notes.chapters, from, to)
	end
	written.blocks = blocks.withOpen(blocks.closed)
	written.notes = if anonymiser then anonymiser.notes(notes) else notes
	local findings: Types.Findings = if anonymiser then anonymiser.findings else { hasChanged = false, warnings = {} }
	if contents.isStructureLost then
		table.insert(findings.warnings, LOST_STRUCTURE)
	end
	return File.write(written, options.pause), written.notes, findings
end

function Replay.of(contents: Types.Contents): any
	local schema, from, to = contents.schema, extent(contents)
	local replay = {
		contents = contents,
		startTime = from / 1e6,
		endTime = to / 1e6,
		finished = contents.finished,
		schema = Schema.listed(schema),
		isStructureLost = contents.isStructureLost == true,
		-- Changes to these are in what `write` gives.
		metadata = contents.notes.metadata,
		participants = contents.notes.participants,
		tags = contents.notes.tags,
		labels = contents.notes.labels,
		attachments = contents.notes.attachments,
	}

	-- The label that an entity had at a time. `labels` has each one's last.
	function replay.labelAt(id: Types.Whole, seconds: number): Types.Label?
		return Notes.labelAt(contents.notes, id, math.round(1e6 * seconds))
	end

	-- For a loop over a track's recorded frames: the time, and the entities by ascending id.
	function replay.frames(name: string, space: string?): () -> (number?, { Types.Entity })
		Scene.checkSpace(space or "world")
		local pull = recordedCasts(contents, Schema.track(schema, name))
		local scene: Types.Scene = Scene.new(contents)
		return function(): (number?, { Types.Entity })
			local time, cast = pull()
			if not time then
				return nil, {}
			end
			-- A parent may have no sample at this time, so it is interpolated.
			return time / 1e6, scene.show(cast, time, "cubic", space or "world")
		end
	end

	-- For a loop over the events, in the order of their own times.
	function replay.events(): () -> Types.Event?
		local pull: Types.Frames = newAgenda(contents)(-math.huge, math.huge)
		return function(): Types.Event?
			local frame = pull()
			return if frame then Events.unpack(schema, frame) else nil
		end
	end

	-- The chapters that lie in this replay, wholly or in part, by their starts.
	function replay.chapters(): { Types.Chapter }
		return Chapters.list(contents.notes.chapters, from, to)
	end

	-- The spans whose blocks are missing or damaged. One with no track lost events.
	function replay.losses(): { Types.Loss }
		local losses: { Types.Loss } = {}
		for stream = 0, Events.lastStream(schema) do
			local name, last: Types.Block? = if stream > 0 then Schema.nameOf(schema, stream) else nil, nil
			for _, block: Types.Block in Cursor.blocksOf(contents, stream) do
				if last and Cursor.isMissingBetween(last, block) then
					losses[#losses + 1] = { track = name, from = last.last / 1e6, to = block.first / 1e6 }
				end
				if not block.payload or block.intactUntil then
					losses[#losses + 1] =
						{ track = name, from = (block.intactUntil or block.first) / 1e6, to = block.last / 1e6 }
				end
				last = block
			end
		end
		return losses
	end

	-- The part between two times, ends included. It shares this replay's blocks.
	function replay.clip(start: number, finish: number): any
		local clip = table.clone(contents)
		clip.from, clip.to = math.max(math.round(1e6 * start), from), math.min(math.round(1e6 * finish), to)
		clip.notes = Notes.copy(contents.notes)
		return Replay.of(clip)
	end

	-- The clip that a chapter spans.
	function replay.chapter(name: string): any
		local found: { Types.StoredChapter } = {}
		for _, chapter: Types.StoredChapter in Chapters.within(contents.notes.chapters, from, to) do
			if chapter.name == name then
				table.insert(found, chapter)
			end
		end
		if #found == 0 then
			error(`there is no chapter "{name}"; replay.chapters lists them`, 2)
		elseif #found > 1 then
			error(`{#found} chapters are named "{name}"; clip one by its times`, 2)
		end
		return replay.clip(found[1].start / 1e6, Chapters.last(found[1]) / 1e6)
	end

	-- A finished file. No value changes.
	function replay.write(options: Types.WriteOptions?): string
		local file, _, findings = Replay.write(contents, options or {})
		for _, warning in findings.warnings do
			if options and options.warn then
				options.warn(warning)
			end
		end
		return file
	end

	return replay
end

function Replay.open(file: string, pause: (() -> ())?): any
	return Replay.of(File.read(file, pause))
end

return Replay
