--!strict
--!native
-- The entities that a codec remembers.

local Types = require("./Types")
local Whole = require("./Whole")

local MOST_REMEMBERED = 2 ^ 18
-- Lower than Rust's, since a frame is decoded in one go.
local MOST_CELLS = 2 ^ 20

local Roster = {}

function Roster.new(shape: Types.Shape): Types.Roster
	return { shape = shape, ids = {}, seats = {}, byId = {}, bySlot = {} }
end

function Roster.begin(roster: Types.Roster)
	if #roster.bySlot > math.max(MOST_REMEMBERED, #roster.ids) then
		roster.ids, roster.seats, roster.byId, roster.bySlot = {}, {}, {}, {}
	end
end

function Roster.checkCount(roster: Types.Roster, count: number): number
	local cells = count * (roster.shape.width + #roster.shape.blobs)
	if count < 0 or cells > MOST_CELLS then
		error(`a frame of {cells} cells is over the limit of {MOST_CELLS}`, 0)
	end
	return count
end

-- Makes these the frame's entities, and clears the marks that last for one sample.
function Roster.seat(roster: Types.Roster, ids: { Types.Whole })
	local shape, known = roster.shape, roster.byId
	local seats = if ids == roster.ids then roster.seats else {} :: { Types.Seat }
	if ids ~= roster.ids and not shape.sparse then
		roster.byId = {}
	end
	for row, id in ids do
		if row > 1 and ids ~= roster.ids and not Whole.less(ids[row - 1], id) then
			error("an entity is listed twice or out of order", 0)
		end
		local old: Types.Seat? = known[id]
		local seat: Types.Seat = old
			or {
				id = id,
				slot = #roster.bySlot,
				arrived = true,
				cells = table.create(shape.width, 0),
				blobs = table.create(#shape.blobs, "") :: { string },
				idle = 0,
				repeats = 0,
				surprise = 0,
				sampled = 0,
				pace = 0,
				step = 0,
				lanes = {},
				rhythms = {},
				body = nil,
			}
		if not old and shape.sparse then
			table.insert(roster.bySlot, seat)
		end
		seat.arrived = old == nil
		seat.cells[shape.firstMark + 1] -= seat.cells[shape.firstMark + 1] % 4
		seats[row], roster.byId[id] = seat, seat
	end
	roster.ids, roster.seats = ids, seats
end

function Roster.hasIds(roster: Types.Roster, ids: { Types.Whole }): boolean
	for row, id in ids do
		if roster.ids[row] ~= id then
			return false
		end
	end
	return #ids == #roster.ids
end

-- The row of each id.
function Roster.rows(ids: { Types.Whole }): { [Types.Whole]: number }
	local rows: { [Types.Whole]: number } = {}
	for row, id in ids do
		rows[id] = row
	end
	return rows
end

-- The ids of a dense frame that were not in the last.
function Roster.arrivals(roster: Types.Roster, ids: { Types.Whole }): { Types.Whole }
	local arrivals: { Types.Whole } = {}
	for _, id in ids do
		if not roster.byId[id] then
			table.insert(arrivals, id)
		end
	end
	return arrivals
end

function Roster.export(roster: Types.Roster, time: number): Types.Frame
	local width, blobs = roster.shape.width, #roster.shape.blobs
	local frame: Types.Frame =
		{ time = time, ids = roster.ids, cells = table.create(#roster.ids * width, 0), blobs = {} }
	for row, seat in roster.seats do
		table.move(seat.cells, 1, width, (row - 1) * width + 1, frame.cells)
		table.move(seat.blobs, 1, blobs, (row - 1) * blobs + 1, frame.blobs)
	end
	return frame
end

return Roster
