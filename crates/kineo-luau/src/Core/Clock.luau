--!strict
--!native
-- The time from one frame to the next, in the predictive and balanced codecs.

local Context = require("./Context")
local Types = require("./Types")

-- Codes whether the step is the `known` one. `history` has the recent choices, as digits in base 4.
type Chooser = (history: number, choice: number, last: number, known: number, isWanted: boolean) -> boolean

-- Gives what codes each step, which also says whether that was a gap.
return function(model: Types.Model, codeIsChosen: Chooser): (wanted: number) -> (number, boolean)
	local frames, pace, history, novel, last, other = 0, 0, 0, 0, 0, 0
	local steps: { number }, counts: { number } = {}, {}

	local function weight(index: number): number
		return if steps[index] == last or steps[index] == other then 0 else counts[index]
	end

	local function byCount(wanted: number): number
		local listed = 0
		for index in steps do
			listed += weight(index)
		end
		local total = listed + novel // 2 + 1
		local target, start, found = model.peek(total), 0, 0
		for index, step in steps do
			if (model.encoding and step == wanted) or (not model.encoding and target < start + weight(index)) then
				found = index
				break
			end
			start += weight(index)
		end
		model.narrow(start, if found > 0 then counts[found] else total - listed, total)
		if total > 8192 then
			novel //= 2
			for index, count in counts do
				counts[index] = (count + 1) // 2
			end
		end
		if found > 0 then
			counts[found] += 1
			return steps[found]
		end
		local step = model.number(wanted, Context.topics.NewStep)
		novel += 1
		if #steps < 192 then
			table.insert(steps, step)
			table.insert(counts, 1)
		end
		return step
	end

	return function(wanted: number): (number, boolean)
		frames += 1
		if frames == 1 then
			return 0, false
		end
		local choice = 2
		if codeIsChosen(history, 0, last, last, wanted == last) then
			choice = 0
		elseif codeIsChosen(history, 1, last, other, wanted == other) then
			choice = 1
		end
		local step = if choice == 0 then last elseif choice == 1 then other else byCount(wanted)
		last, other, history = step, if step == last then other else last, (4 * history + choice) % 2 ^ 32
		local isGap = frames > 2 and step > 10 * pace
		local usual = math.clamp(if isGap then 2 * pace else step, 1, 2 ^ 24)
		pace = if frames == 2 then usual else pace + (usual - pace) // 8
		return step, isGap
	end
end
