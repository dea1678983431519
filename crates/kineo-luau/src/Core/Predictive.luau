--!strict
--!native
-- The predictive codec, as docs/codecs.md specifies it. Encoding and decoding are the same code.

local Context = require("./Context")
local Discrete = require("./Discrete")
local Roster = require("./Roster")
local Tuning = require("./Tuning")
local Types = require("./Types")
local Whole = require("./Whole")
local newClock = require("./Clock")
local newModel = require("./Model")
local newPresence = require("./Presence")
local newRows = require("./Rows")

local function codeRareCells(model: Types.Model, roster: Types.Roster, wanted: { number })
	local shape = roster.shape
	local function isSame(row: number): boolean
		for _, cell in shape.rare do
			if roster.seats[row].cells[cell + 1] ~= wanted[(row - 1) * shape.width + cell + 1] then
				return false
			end
		end
		return true
	end
	local areAllSame = model.encoding
	for row in roster.seats do
		areAllSame = areAllSame and isSame(row)
	end
	if model.expect(Tuning.SURE_PRIOR, areAllSame, Context.topics.AllRareSame) then
		return
	end
	for row, seat in roster.seats do
		if not model.expect(0, isSame(row), Context.with(Context.topics.RareSame, if seat.arrived then 1 else 0)) then
			for _, cell in shape.rare do
				local flips = bit32.bxor(seat.cells[cell + 1], wanted[(row - 1) * shape.width + cell + 1] or 0)
				local change = model.number(Whole.wrap(flips), Context.with(Context.topics.RareChange, cell))
				seat.cells[cell + 1] = Whole.wrap(bit32.bxor(seat.cells[cell + 1], change % 2 ^ 32))
			end
		end
	end
end

local function newCoder(model: Types.Model, roster: Types.Roster): (step: number, wanted: Types.Frame) -> number
	local with: (number, number) -> number = Context.with
	local codeStep = newClock(
		model,
		function(history: number, choice: number, last: number, known: number, isWanted: boolean)
			local byHistory = with(with(Context.topics.StepByHistory, choice), history % 4096)
			local byValue = with(with(Context.topics.StepByValue, last % 2 ^ 32), known % 2 ^ 32)
			return model.expect(0, isWanted, byHistory, byValue)
		end
	)
	local codeIds = newPresence(model, roster, function(isWanted: boolean): boolean
		return model.expect(Tuning.SURE_PRIOR, isWanted, Context.topics.SameEntities)
	end)
	local shape = roster.shape
	local codeGrids, codeRows = newRows(model, roster)
	local dictionaries: { { string } }, now, isFirst = {}, 0, true
	for index in shape.blobs do
		dictionaries[index] = {}
	end
	return function(wantedStep: number, wanted: Types.Frame): number
		local step: number, isGap: boolean = codeStep(wantedStep)
		now = math.clamp(now + step, 0, 2 ^ 48)
		Roster.begin(roster)
		codeIds(wanted.ids)
		codeGrids(wanted.cells, isFirst)
		codeRareCells(model, roster, wanted.cells)
		codeRows(wanted.cells, now, isGap and not shape.sparse)
		for index, field in shape.blobs do
			for row, seat in roster.seats do
				local blob = wanted.blobs[(row - 1) * #shape.blobs + index] or ""
				seat.blobs[index] = Discrete.blob(model, dictionaries[index], field, seat.blobs[index], blob)
			end
		end
		model.checkEnd()
		isFirst = false
		return step
	end
end

local Predictive = {}

function Predictive.encoder(shape: Types.Shape): Types.Encoder
	local model: Types.Model = newModel(nil)
	local code = newCoder(model, Roster.new(shape))
	return {
		push = function(step: number, frame: Types.Frame)
			code(step, frame)
		end,
		payload = model.payload,
	}
end

function Predictive.decoder(roster: Types.Roster, payload: string): Types.Decoder
	local code, blank: Types.Frame = newCoder(newModel(payload), roster), { time = 0, ids = {}, cells = {}, blobs = {} }
	return function(): number
		return code(0, blank)
	end
end

return Predictive
