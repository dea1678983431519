--!strict
-- The codecs, by the numbers that stand for them in a file.

local Balanced = require("./Balanced")
local Plain = require("./Plain")
local Predictive = require("./Predictive")
local Types = require("./Types")

type Codec = {
	encoder: (shape: Types.Shape) -> Types.Encoder,
	decoder: (roster: Types.Roster, payload: string) -> Types.Decoder,
}

local codecs: { [number]: Codec } = { [0] = Plain, [1] = Predictive, [2] = Balanced }
return table.freeze(codecs)
