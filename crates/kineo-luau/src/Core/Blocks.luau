--!strict
-- Frames into blocks. All streams close theirs together, at the frames that Rust would.

local Codecs = require("./Codecs")
local Events = require("./Events")
local Types = require("./Types")

-- A step longer than this, and ten times the last, is a pause. It does not use up a block's time.
local PAUSE = 1e6
local MOST_CELLS, FEWEST_FRAMES, MOST_EVENTS, LONGEST_SPAN = 2 ^ 20, 32, 2 ^ 14, 2 ^ 48
local MOST_BLOB_BYTES = 2 ^ 24

type Open = { head: Types.Block, encoder: Types.Encoder, work: number, cells: { number }, blobBytes: number }

-- What a frame costs to decode, in rows that have changed.
local function workOf(frame: Types.Frame, last: { number }, width: number): number
	local cells, work = frame.cells, #frame.ids / 8
	for base = 0, #cells - 1, width do
		for at = base + 1, base + width do
			if cells[at] ~= last[at] then
				work += 7 / 8
				break
			end
		end
	end
	return work
end

return function(schema: Types.Schema, codec: number, length: number, mostRows: number?)
	local closed: { Types.Block }, open: { [number]: Open? }, sequences: { [number]: number? } = {}, {}, {}
	local now: number?, lastStep: number? = nil, nil
	local age, isFull = 0, false

	-- Adds the open blocks to a list, as they would be if they closed now.
	local function withOpen(blocks: { Types.Block }): { Types.Block }
		for stream = 0, Events.lastStream(schema) do
			local block = open[stream]
			if block then
				local copy = table.clone(block.head)
				copy.payload = block.encoder.payload()
				table.insert(blocks, copy)
			end
		end
		return blocks
	end

	local function close()
		withOpen(closed)
		open, age, isFull = {}, 0, false
	end

	-- Moves the clock on, and gives whether that closed the blocks.
	local function advance(time: number): boolean
		local step = time - (now or time)
		now = time
		if step == 0 then
			return false
		end
		local usual = lastStep or step
		lastStep = step
		age += if not next(open) then 0 elseif step > math.max(PAUSE, 10 * usual) then usual else step
		local isDue = isFull or age >= length
		if isDue then
			close()
		end
		return isDue
	end

	local function push(stream: number, frame: Types.Frame, afterLoss: boolean?)
		local old, shape: Types.Shape = open[stream], Events.shapeOf(schema, stream)
		if afterLoss or (old and (frame.time - old.head.first > LONGEST_SPAN or (isFull and stream == 0))) then
			close()
		end
		local block: Open = open[stream]
			or {
				head = {
					stream = stream,
					sequence = sequences[stream] or 0,
					codec = codec,
					afterLoss = afterLoss == true,
					frames = 0,
					rows = 0,
					first = frame.time,
					last = frame.time,
				},
				encoder = Codecs[codec].encoder(shape),
				blobBytes = 0,
				work = 0,
				cells = {},
			}
		local head = block.head
		open[stream], sequences[stream] = block, head.sequence + 1
		block.encoder.push(frame.time - head.last, frame)
		head.frames, head.rows, head.last = head.frames + 1, head.rows + #frame.ids, frame.time
		if mostRows then
			block.work, block.cells = block.work + workOf(frame, block.cells, shape.width), frame.cells
		end
		for _, blob in frame.blobs do
			block.blobBytes += #blob
		end
		local cells = head.frames + head.rows * (shape.width + #shape.blobs)
		isFull = isFull
			or block.blobBytes >= MOST_BLOB_BYTES
			or block.work >= (mostRows or math.huge)
			or (cells >= MOST_CELLS and head.frames >= FEWEST_FRAMES)
			or (stream == 0 and head.frames >= MOST_EVENTS)
	end

	return { closed = closed, withOpen = withOpen, advance = advance, push = push }
end
