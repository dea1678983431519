--!strict
-- The balanced codec's fitted constants, which are part of the format. docs/codecs.md says how each is used.

return table.freeze({
	LAG = { 1, 6 },
	SMALL_GAIN = { 2, 1 },
	WIDE_GAIN = { 5, 2 },
	PUSH_KEPT = 3,
	PUSH_GAIN = 1,
	TRACK_SHIFT = 3,
	MISS_FLOOR = 16,
	SHARE_GAIN = 3,
	SHORT_RATE = 3,
	LONG_SHIFT = 5,
	FIRST_MISS = 256,
	SHORT_WEIGHT = 3,
	LEVEL_ZERO = 1440,
	TELEPORT = { 24576, 12 },
	LIVE_ROWS = { 31, 16 },
	LONG_STILL = 8,
	FAST_MOVE = 4,
	TELLING_MOVE = 512,
	FIRST_PULL = 3316,
	SELDOM = 2000,
	SOMETIMES = 7000,
	OFTEN = 20000,
	EVEN = 32768,
})
