--!strict
--!native
-- The balanced codec, as docs/codecs.md specifies it. Encoding and decoding are the same code.

local Context = require("./Context")
local Roster = require("./Roster")
local State = require("@self/State")
local T = require("@self/Tuning")
local Types = require("./Types")
local newClock = require("./Clock")
local newCounters = require("@self/Counters")
local newGrids = require("@self/Grids")
local newModel = require("./Model")
local newPresence = require("./Presence")
local newRows = require("@self/Rows")

local with: (number, number) -> number = Context.with

local LONGEST_RUN = 12

-- The context of a step is the latest run of equal choices, and the choice before it.
local function stepContext(history: number, choice: number): number
	local run = math.min(bit32.countrz(bit32.bxor(history, history // 4)) // 2, LONGEST_RUN)
	return with(with(Context.topics.StepByHistory, 16 * (history % 4 ^ (run + 2)) + run), choice)
end

local function newCoder(model: Types.Model, roster: Types.Roster): (step: number, wanted: Types.Frame) -> number
	local shape, counters: Types.Counters = roster.shape, newCounters(model)
	local coder: Types.BalancedCoder = {
		model = model,
		counters = counters,
		shape = shape,
		plan = State.plan(shape),
		points = {},
		blobs = {},
		now = 0,
	}
	local grids, codeRows, isFirst = newGrids(coder, roster), newRows(coder), true

	local codeStep = newClock(model, function(history: number, choice: number, _: number, _: number, isWanted: boolean)
		return not counters.quick(T.EVEN, stepContext(history, choice), not isWanted)
	end)
	local codeIds = newPresence(model, roster, function(isWanted: boolean): boolean
		local isEmpty = #roster.ids == 0
		local context = with(Context.topics.SameEntities, if isEmpty then 1 else 0)
		return not counters.quick(if isEmpty then T.EVEN else T.SELDOM, context, not isWanted)
	end)

	return function(wantedStep: number, wanted: Types.Frame): number
		local step: number, isGap: boolean = codeStep(wantedStep)
		Roster.begin(roster)
		codeIds(wanted.ids)
		coder.now = math.clamp(coder.now + step, 0, 2 ^ 48)
		coder.points, coder.blobs = grids.code(wanted.cells, isFirst), wanted.blobs
		codeRows(roster.seats, isGap and not shape.sparse)

		for _, seat in roster.seats do
			local body: Types.BalancedBody = seat.body
			seat.idle = body.liveCells
			if not model.encoding then
				table.move(body.points, 1, shape.width, 1, seat.cells)
				grids.restore(seat.cells)
			end
		end
		model.checkEnd()
		isFirst = false
		return step
	end
end

local Balanced = {}

function Balanced.encoder(shape: Types.Shape): Types.Encoder
	local model: Types.Model = newModel(nil)
	local code = newCoder(model, Roster.new(shape))
	return {
		push = function(step: number, frame: Types.Frame)
			code(step, frame)
		end,
		payload = model.payload,
	}
end

function Balanced.decoder(roster: Types.Roster, payload: string): Types.Decoder
	local code, blank: Types.Frame = newCoder(newModel(payload), roster), { time = 0, ids = {}, cells = {}, blobs = {} }
	return function(): number
		return code(0, blank)
	end
end

return Balanced
