--!strict
-- Puts together the blocks that a recorder wrote in parts, as docs/format.md specifies. Luau writes only whole ones.

local Bytes = require("./Bytes")
local Types = require("./Types")

local BALANCED = 2
local MOST_PARTS = 2 ^ 12
local LATEST = 2 ^ 52 - 1

-- A block as far as its parts have given it. The pieces make up its payload.
type Progress = {
	parts: number,
	pieces: { string },
	first: number,
	-- The frames, the rows and the time of the last frame; and what the latest part added to each.
	totals: { number },
	growth: { number },
}

local Parts = {}

local function keyOf(stream: number, sequence: number): string
	return string.format("%d %.0f", stream, sequence)
end

function Parts.add(index: Types.PartIndex, record: Types.Record, tracks: number)
	local head: Types.Reader = Bytes.reader(record.head)
	local stream, sequence, number = head.count(), head.count(), head.count()
	if stream > tracks or number >= MOST_PARTS then
		error("this replay has a sort of block that this release does not know; update Kineo", 0)
	end
	local run: Types.PartRun = index[keyOf(stream, sequence)] or { stream = stream, sequence = sequence, bodies = {} }
	index[keyOf(stream, sequence)] = run
	run.bodies[number] = run.bodies[number] or record.body
end

-- Removes a block's earlier parts from the index, and gives them.
function Parts.take(index: Types.PartIndex, block: Types.Block): Types.PartRun?
	local run = index[keyOf(block.stream, block.sequence)]
	index[keyOf(block.stream, block.sequence)] = nil
	return run
end

-- Drops bytes from the end of the payload, and appends the rest of `input`. If it fails, nothing has changed.
local function splice(pieces: { string }, dropped: number, input: Types.Reader)
	local kept = #pieces
	while dropped > 0 and dropped >= #assert(pieces[kept], "it drops too much") do
		dropped -= #pieces[kept]
		kept -= 1
	end
	for _ = kept + 1, #pieces do
		table.remove(pieces)
	end
	if dropped > 0 then
		pieces[kept] = string.sub(pieces[kept], 1, -dropped - 1)
	end
	table.insert(pieces, input.bytes(input.left()))
end

local function addPart(progress: Progress, body: string)
	local input: Types.Reader = Bytes.reader(body)
	-- A bit for each amount that differs from the last part's, and above those, the bytes to drop.
	local opening = input.count()
	local first = if progress.parts == 0 then input.time() else progress.first
	local totals: { number } = if progress.parts == 0 then { 0, 0, first } else table.clone(progress.totals)
	local growth: { number } = table.clone(progress.growth)
	for index = 1, #growth do
		if opening % 2 == 1 then
			growth[index] += input.signed()
		end
		opening //= 2
		totals[index] += growth[index]
		assert(growth[index] >= 0 and totals[index] <= LATEST)
	end
	assert(growth[1] > 0)

	splice(progress.pieces, opening, input)
	progress.parts, progress.first, progress.totals, progress.growth = progress.parts + 1, first, totals, growth
end

-- Reads parts for as long as they are intact.
local function readRun(run: Types.PartRun?): Progress
	local progress: Progress = { parts = 0, pieces = {}, first = 0, totals = { 0, 0, 0 }, growth = { 0, 0, 0 } }
	local bodies: { [number]: string? } = if run then run.bodies else {}
	while true do
		local body = bodies[progress.parts]
		if not body or not pcall(addPart, progress, body) then
			return progress
		end
	end
end

local function addLastPart(progress: Progress, body: string)
	local input: Types.Reader = Bytes.reader(body)
	assert(input.count() == progress.parts)
	splice(progress.pieces, input.count(), input)
end

-- Gives a block its payload, or as much of it as is intact. `body` is that of its last part.
function Parts.finish(block: Types.Block, run: Types.PartRun?, body: string?)
	local progress = readRun(run)
	if body and pcall(addLastPart, progress, body) then
		block.payload = table.concat(progress.pieces)
		return
	end

	local frames, rows, last = table.unpack(progress.totals)
	local fits = progress.first == block.first and frames <= block.frames and rows <= block.rows and last <= block.last
	if frames > 0 and fits then
		block.payload, block.intactFrames, block.intactUntil = table.concat(progress.pieces), frames, last
	end
end

-- Adds a block for each run that no last part has taken.
function Parts.addUnfinished(index: Types.PartIndex, blocks: { Types.Block })
	for _, run: Types.PartRun in index :: any do
		local progress = readRun(run)
		local frames, rows, last = table.unpack(progress.totals)
		if frames > 0 then
			local block: Types.Block = {
				stream = run.stream,
				sequence = run.sequence,
				codec = BALANCED,
				afterLoss = false,
				frames = frames,
				rows = rows,
				first = progress.first,
				last = last,
				payload = table.concat(progress.pieces),
				isUnfinished = true,
			}
			table.insert(blocks, block)
		end
	end
end

return Parts
