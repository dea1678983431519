--!strict
-- What the balanced codec remembers.

local Types = require("../Types")

local State = {}

State.GROUP = 8

function State.plan(shape: Types.Shape): Types.BalancedPlan
	local plan: Types.BalancedPlan = {
		kinds = table.create(shape.width, "rare" :: Types.CellKind),
		turns = table.create(shape.width, 0),
		axisGroups = {},
	}
	local lastGroup = -1
	for _, axis in shape.axes do
		plan.kinds[axis.cell + 1], plan.turns[axis.cell + 1] = "axis", axis.turn
		if axis.cell // State.GROUP ~= lastGroup then
			lastGroup = axis.cell // State.GROUP
			table.insert(plan.axisGroups, {} :: { number })
		end
		table.insert(plan.axisGroups[#plan.axisGroups], axis.cell)
	end
	for _, cell in shape.discrete do
		plan.kinds[cell + 1] = "discrete"
	end
	for _, cell in shape.charts do
		plan.kinds[cell + 1] = "chart"
	end
	return plan
end

-- The state of an entity whose row is coded afresh at the time `now`.
function State.body(points: { number }, now: number): Types.BalancedBody
	return {
		points = points,
		live = table.create(#points, false) :: { boolean },
		liveCells = 0,
		lanes = {},
		discretes = {},
		restless = 2,
		isFast = false,
		repeats = 0,
		sampled = now,
		usual = 0,
		last = 0,
	}
end

function State.setLive(body: Types.BalancedBody, cell: number, isLive: boolean)
	if body.live[cell + 1] ~= isLive then
		body.live[cell + 1] = isLive
		body.liveCells += if isLive then 1 else -1
	end
end

return State
