--!strict
--!native
-- Which entities a frame lists, in the predictive and balanced codecs.

local Context = require("./Context")
local Roster = require("./Roster")
local Tables = require("./Tables")
local Tuning = require("./Tuning")
local Types = require("./Types")
local Whole = require("./Whole")

local with: (number, number) -> number = Context.with
local topics: { [string]: number } = Context.topics

-- Gives what codes each frame's ids, and seats them. `codeIsSame` codes whether a dense frame's are those of the last.
-- A seat's `idle` says something of whether its entity will leave.
return function(
	model: Types.Model,
	roster: Types.Roster,
	codeIsSame: (isWanted: boolean) -> boolean
): (wanted: { Types.Whole }) -> ()
	local lastLow, lastHigh, lastSlot = 0, 0, 0
	local successors: { number } = {}

	local function newId(wanted: Types.Whole?): Types.Whole
		local low: number, high: number = Whole.halves(wanted or 0)
		lastLow = (lastLow + model.number(Whole.wrap(low - lastLow), topics.IdLow)) % 2 ^ 32
		lastHigh = (lastHigh + model.number(Whole.wrap(high - lastHigh), topics.IdHigh)) % 2 ^ 32
		model.checkEnd()
		return Whole.unsigned(lastLow, lastHigh)
	end

	local function dense(wanted: { Types.Whole })
		if codeIsSame(Roster.hasIds(roster, wanted)) then
			Roster.seat(roster, roster.ids)
			return
		end
		local rows, ids: { Types.Whole } = Roster.rows(wanted), {}
		for _, seat in roster.seats do
			local byAge, byId =
				with(topics.StaysByAge, Tables.bucket(seat.idle)), with(topics.StaysById, (Whole.halves(seat.id)))
			if model.expect(Tuning.STAY_PRIOR, rows[seat.id] ~= nil, byAge, byId) then
				table.insert(ids, seat.id)
			end
		end
		local arrivals: { Types.Whole } = Roster.arrivals(roster, wanted)
		local count = math.abs(model.number(#arrivals, topics.Arrivals))
		Roster.checkCount(roster, #ids + count)
		for index = 1, count do
			table.insert(ids, newId(arrivals[index]))
		end
		table.sort(ids, Whole.less)
		Roster.seat(roster, ids)
	end

	-- Slots count from 0, and -1 is none.
	local function sparse(wanted: { Types.Whole })
		local ids: { Types.Whole }, from = {}, lastSlot
		for row = 1, Roster.checkCount(roster, math.abs(model.number(#wanted, topics.Arrivals))) do
			local seat: Types.Seat? = if model.encoding then roster.byId[wanted[row]] else nil
			local known, guess: number? = if seat then seat.slot else -1, successors[from + 1]
			local isNew = false
			if guess and model.expect(0, known == guess, topics.Successor) then
				from = guess
			elseif model.expect(0, known >= 0, topics.Remembered) then
				from = model.number(known, topics.Slot)
			else
				from, isNew = -1, true
			end
			if not isNew and not roster.bySlot[from + 1] then
				error("an entity is recalled but never seen", 0)
			end
			ids[row] = if isNew then newId(wanted[row]) else roster.bySlot[from + 1].id
		end
		Roster.seat(roster, ids)
		for slot = #successors, #roster.bySlot + 1, -1 do
			table.remove(successors, slot)
		end
		for slot = #successors + 1, #roster.bySlot do
			successors[slot] = 0
		end
		for _, seat in roster.seats do
			if lastSlot < #successors then
				successors[lastSlot + 1] = seat.slot
			end
			lastSlot = seat.slot
		end
	end

	return if roster.shape.sparse then sparse else dense
end
