--!strict
-- A recording, or a span of one. A damaged or unfinished file opens too.

local Config = require("./Config")
local Cursor = require("./Cursor")
local Events = require("./Events")
local File = require("./File")
local Notes = require("./Notes")
local Schema = require("./Schema")
local Shape = require("./Shape")
local Types = require("./Types")
local Values = require("./Values")
local newAnonymiser = require("./Anonymise")
local newBlocks = require("./Blocks")

-- A written clip keeps this many frames beyond each end, which is all that playback looks at.
local REACH = 14

local Replay = {}

local function extent(contents: Types.Contents): (number, number)
	local first: number, last: number = math.huge, -math.huge
	for _, block in contents.blocks do
		first, last = math.min(first, block.first), math.max(last, block.last)
	end
	local start = (contents.from or (if #contents.blocks > 0 then first else 0)) :: number
	return start, math.max((contents.to or last) :: number, start)
end

-- Gives a stream's frames between two times, and `extra` more on each side, each with whether it follows a loss.
local function walk(cursor: Types.Cursor, from: number, to: number, extra: number): () -> (Types.Slice?, boolean)
	local before, slice = cursor.around(from - 1)
	for _ = 1, extra do
		if before then
			slice, before = before, (cursor.beside(before, -1))
		end
	end
	local left, isLost = extra, false
	return function(): (Types.Slice?, boolean)
		local current, wasLost = slice, isLost
		left -= if current and current.time > to then 1 else 0
		if not current or left < 0 then
			return nil, false
		end
		slice, isLost = cursor.beside(current, 1)
		return current, wasLost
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
		local track: Types.Track? = schema.tracks[stream]
		local margin = if track and track.shape.sparse then 3 * track.maxGap else 0
		local pull = walk(
			Cursor.new(contents, stream),
			from - margin,
			to + margin,
			if not track then 0 elseif margin > 0 then 1 else REACH
		)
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
		for _, id in if feed.stream == 0 then Events.unpack(schema, slice).entities else slice.ids do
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
	end
	written.blocks = blocks.withOpen(blocks.closed)
	written.notes = if anonymiser then anonymiser.notes(notes) else notes
	local findings: Types.Findings = if anonymiser then anonymiser.findings else { hasChanged = false, warnings = {} }
	return File.write(written, options.pause), written.notes, findings
end

function Replay.of(contents: Types.Contents): any
	local schema, from, to = contents.schema, extent(contents)
	local replay = {
		contents = contents,
		startTime = from / 1e6,
		endTime = to / 1e6,
		finished = contents.finished,
		schema = schema,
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
	function replay.frames(name: string): () -> (number?, { Types.Entity })
		local stream: number = Schema.track(schema, name)
		local track, pull = schema.tracks[stream], walk(Cursor.new(contents, stream), from, to, 0)
		return function(): (number?, { Types.Entity })
			local slice, entities: { Types.Entity } = (pull()), {}
			if not slice then
				return nil, entities
			end
			for row, id in slice.ids do
				local cut = Shape.has(track.shape, slice, row, Shape.CUT)
					or Shape.has(track.shape, slice, row, Shape.RESPAWN)
				entities[row] = { id = id, value = Values.row(track, slice, row), origin = "recorded", cut = cut }
			end
			return slice.time / 1e6, entities
		end
	end

	-- For a loop over the events.
	function replay.events(): () -> Types.Event?
		local pull = walk(Cursor.new(contents, 0), from, to, 0)
		return function(): Types.Event?
			local slice = pull()
			return if slice then Events.unpack(schema, slice) else nil
		end
	end

	-- The spans whose blocks are missing or damaged. One with no track lost events.
	function replay.losses(): { Types.Loss }
		local losses: { Types.Loss } = {}
		for stream = 0, Events.lastStream(schema) do
			local name, last: Types.Block? = if stream > 0 then schema.tracks[stream].name else nil, nil
			for _, block: Types.Block in Cursor.blocksOf(contents, stream) do
				if last and block.sequence ~= last.sequence + 1 then
					losses[#losses + 1] = { track = name, from = last.last / 1e6, to = block.first / 1e6 }
				end
				if not block.payload then
					losses[#losses + 1] = { track = name, from = block.first / 1e6, to = block.last / 1e6 }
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
