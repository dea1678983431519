--!strict
--!native
-- Hashes of the situations in which a decision is made.

local Context = {}

function Context.with(hash: number, detail: number): number
	return (hash + detail) % 2 ^ 32 * 1664525 % 2 ^ 32
end

-- The hash that each topic starts from. Their order is part of the format.
Context.topics = {} :: { [string]: number }
local NAMES = [[
	StepByHistory StepByValue NewStep SameEntities StaysByAge StaysById Arrivals IdLow IdHigh
	Successor Remembered Slot OnGrid AllRareSame RareSame RareChange FirstCell Sleeps
	RepeatByRow RepeatByHistory SameByChanges SameByValue SameByRhythm TopBit TopBitByValue Dormant StillByHistory
	Escape SameChart NewChart SameBlob BlobEntry BlobLength BlobByte StillByForecast AllCalm
	EchoByJump EchoByValue BitByPrefix BitByValue BitByDistance
	Unusual GroupWakes Wakes FirstMove AllChartsSame Changes Guess Squad
]]
local count = 0
for name in string.gmatch(NAMES, "%a+") do
	count += 1
	Context.topics[name] = Context.with(Context.with(0, count), 0)
end

return Context
