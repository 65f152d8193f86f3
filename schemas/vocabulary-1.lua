---@meta
-- Vocabulary 1 of fitgate's garment scripts, for the Lua language server. docs/garments.md is its manual.

---A slice across the legs, trunk or head. `waist + 0.5` is halfway to the next one up.
---@class (exact) Station
---@field level number
---@operator add(number): Station
---@operator sub(number): Station

---A slice across the arms. `elbow + 0.5` is halfway to the next one out.
---@class (exact) ArmStation
---@field reach number
---@operator add(number): ArmStation
---@operator sub(number): ArmStation

---A part of the body's surface. `a & b` is what lies in both.
---@class (exact) Region
---@operator band(Region): Region

---A place on the body, in terms that are the same on every body.
---@class (exact) Place
---@field level number As a station's. Arms have the levels of the armhole.
---@field reach number As an arm station's; 0 off the arms.
---@field turn_deg number 0 in front, 90 at either side, 180 behind.
---@field across number 0 in the middle, 1 at the left edge of the chest or head, -1 at the right.

---@class (exact) Cloth
---@class (exact) Anchor
---@class (exact) Knot
---@class (exact) Point
---@class (exact) Knob

---@class Ring
---@field [integer] Point
---@field zone? Zone Of the band that leads to this ring.

---`{ spread, rise }`: 1 is the band's own size, and its half width.
---@class HatRing
---@field [1] number
---@field [2] number
---@field zone? Zone
---@field lean? number Backwards.
---@field wave? fun(turn_deg: number): number More rise.

---@class Garment
---@field slot Slot
---@field layer? "trousers"|"skirt"|"dungarees"|"gloves"|"gauntlets" For the slots "legs" and "hands".
---@field on_hair? "nothing"|"presses"|"encloses"|"replaces"
---@field knobs? Knob[]
---@field make fun(knobs: table<string, any>)

---@alias Form "trunk"|"arms"|"legs"|"head"|"drape"|"veil"
---@alias Rung "snug"|"next"|"mid"|"outer"|"over"

---@alias Slot
---| "hair"
---| "beard"
---| "eyes"
---| "hat"
---| "top"
---| "vest"
---| "coat"
---| "legs"
---| "hands"
---| "feet"
---| "waist"
---| "shoulders"
---| "back"
---| "neck"

---@alias Zone
---| "skin"
---| "lips"
---| "eyes"
---| "eye_white"
---| "lashes"
---| "hair"
---| "brows"
---| "beard"
---| "underwear"
---| "top"
---| "top_trim"
---| "vest"
---| "vest_trim"
---| "coat"
---| "coat_trim"
---| "legs"
---| "legs_trim"
---| "feet"
---| "soles"
---| "hands"
---| "hat"
---| "hat_trim"
---| "neck"
---| "back"
---| "waist"
---| "shoulders"
---| "leather"
---| "steel"
---| "brass"

sole = { level = 0 } ---@type Station
toes = { level = 1 } ---@type Station
instep = { level = 2 } ---@type Station
ankle = { level = 3 } ---@type Station
shin = { level = 4 } ---@type Station
calf = { level = 5 } ---@type Station
below_knee = { level = 6 } ---@type Station
knee = { level = 7 } ---@type Station
above_knee = { level = 8 } ---@type Station
thigh = { level = 9 } ---@type Station
seat = { level = 10 } ---@type Station
hip = { level = 11 } ---@type Station
waist = { level = 12 } ---@type Station
ribs = { level = 13 } ---@type Station
chest = { level = 14 } ---@type Station
collarbone = { level = 15 } ---@type Station
shoulder = { level = 16 } ---@type Station
neck_base = { level = 17 } ---@type Station
throat = { level = 18 } ---@type Station
under_jaw = { level = 19 } ---@type Station
jaw = { level = 20 } ---@type Station
mouth = { level = 21 } ---@type Station
cheek = { level = 22 } ---@type Station
eye = { level = 23 } ---@type Station
brow = { level = 24 } ---@type Station
hat_band = { level = 25 } ---@type Station
dome = { level = 26 } ---@type Station
crown = { level = 27 } ---@type Station
head_top = { level = 28 } ---@type Station

armhole = { reach = 0 } ---@type ArmStation
deltoid = { reach = 1 } ---@type ArmStation
biceps = { reach = 2 } ---@type ArmStation
above_elbow = { reach = 3 } ---@type ArmStation
elbow = { reach = 4 } ---@type ArmStation
forearm = { reach = 5 } ---@type ArmStation
wrist = { reach = 6 } ---@type ArmStation
heel_of_hand = { reach = 7 } ---@type ArmStation
palm = { reach = 8 } ---@type ArmStation
knuckles = { reach = 9 } ---@type ArmStation

---Says which vocabulary the script is written in. It comes first.
---@param version 1
function vocabulary(version) end

---Declares the file's one garment, which takes the file's name.
---@param declaration Garment
function garment(declaration) end

---A knob that is true or false.
---@param name string
---@param default boolean
---@return Knob
function flag(name, default) end

---A knob that is a number in a range.
---@param name string
---@param default number
---@param lowest number
---@param highest number
---@return Knob
function number(name, default, lowest, highest) end

---A knob that is one of some words, of which the first is the default.
---@param name string
---@param words string[]
---@return Knob
function choice(name, words) end

---All that is higher than the station.
---@param station Station
---@return Region
function above(station) end

---All that is lower than the station.
---@param station Station
---@return Region
function below(station) end

---All from one station up to another.
---@param lower Station
---@param upper Station
---@return Region
function between(lower, upper) end

---The trunk, and the arms out to the station.
---@param station ArmStation
---@return Region
function within(station) end

---The arms from the station outwards.
---@param station ArmStation
---@return Region
function beyond(station) end

---Up to this far round from the front, on both sides; 90 by default.
---@param turn_deg? number
---@return Region
function in_front(turn_deg) end

---More than this far round from the front; 90 by default.
---@param turn_deg? number
---@return Region
function behind(turn_deg) end

---Nearer to the body's middle than this, on both sides.
---@param across number
---@return Region
function inside(across) end

---Further from the body's middle than this, on both sides.
---@param across number
---@return Region
function outside(across) end

---Between a line through two places and its mirror image.
---@param lower Station
---@param lower_across number
---@param upper Station
---@param upper_across number
---@return Region
function wedge(lower, lower_across, upper, upper_across) end

---Where the function is positive.
---@param field fun(at: Place): number
---@return Region
function where(field) end

---A V in front, from the base of the neck down to its point.
---@param point Station
---@param wider? number
---@return Region
function neck_vee(point, wider) end

---A strap over each shoulder, down to the station in front and behind.
---@param lowest Station
---@return Region
function straps(lowest) end

---The usual station of a hem.
---@param length "hip"|"thigh"|"knee"|"calf"|"ankle"
---@return Station
function hem_at(length) end

---The usual station of a cuff.
---@param sleeve "cap"|"short"|"rolled"|"long"
---@return ArmStation
function cuff_at(sleeve) end

---0 up to `from`, 1 from `to` on, and linear between. `to` may be the smaller.
---@param value number|Station|ArmStation
---@param from number|Station|ArmStation
---@param to number|Station|ArmStation
---@return number
function ramp(value, from, to) end

---Cloth over a region, clear of what is worn there, and no closer than the rung: "next" by default.
---@param forms Form[]
---@param region Region
---@param zone Zone
---@param rung? Rung
---@return Cloth
function cut(forms, region, zone, rung) end

---Removes part of the cloth.
---@param cloth Cloth
---@param region Region
function cut_away(cloth, region) end

---Colours part of the cloth.
---@param cloth Cloth
---@param region Region
---@param zone Zone
function dye(cloth, region, zone) end

---Adds a raised copy of part of the cloth, as it is now: a pocket, a lapel, a cuff.
---@param cloth Cloth
---@param region Region
---@param zone Zone
function patch(cloth, region, zone) end

---Lets the cloth out, or with a negative number takes it in. A ply is the step between the upper rungs.
---@param cloth Cloth
---@param plies number|fun(at: Place): number
function swell(cloth, plies) end

---Lets long cloth swing with the thighs and not bend at the knee.
---@param cloth Cloth
function free_from_knees(cloth) end

---Puts the cloth on with its edges turned in. The skin that it shuts in is culled.
---@param cloth Cloth
function sew(cloth) end

---Puts the cloth on with its edges free. No skin is culled.
---@param cloth Cloth
function hang(cloth) end

---Leaves the ears out.
function hide_ears() end

---On top of what is worn at a place of the trunk or head. Z points out, and Y up along the surface.
---@param station Station
---@param turn_deg number
---@return Anchor
function on(station, turn_deg) end

---The middle of a station of the trunk or head. X points left, Y up and Z forwards.
---@param station Station
---@return Anchor
function centre(station) end

---Between the shoulder blades. Y points up, and Z backwards.
---@return Anchor
function on_back() end

---The same place, with the axes of `centre`.
---@param anchor Anchor
---@return Anchor
function upright(anchor) end

---The same place, following the bones of another anchor.
---@param anchor Anchor
---@param leader Anchor
---@return Anchor
function moving_with(anchor, leader) end

---A corner for `loft`.
---@param anchor Anchor
---@param x number
---@param y number
---@param z number
---@return Point
function point(anchor, x, y, z) end

---A cross-section for `strand`. A radius of 0 makes a tip.
---@param anchor Anchor
---@param x number
---@param y number
---@param z number
---@param radius number
---@return Knot
function knot(anchor, x, y, z, radius) end

---A closed tube, of 6 sides by default; 4 make a box. A flatness under 1 keeps it wide along X only.
---@param knots Knot[]
---@param zone Zone
---@param sides? integer
---@param flatness? number
function strand(knots, zone, sides, flatness) end

---A ball.
---@param anchor Anchor
---@param x number
---@param y number
---@param z number
---@param radius number
---@param zone Zone
function ball(anchor, x, y, z, radius, zone) end

---A row of buttons on whatever is worn there.
---@param lowest Station
---@param highest Station
---@param count integer
---@param turn_deg number
---@param zone Zone
function buttons(lowest, highest, count, turn_deg, zone) end

---A surface through rings of equally many points. A ring of one point is a tip.
---@param rings Ring[]
---@param zone Zone
function loft(rings, zone) end

---A hat that is lofted from its band, a rung beyond the hair. Gives the band's centre.
---@param rings HatRing[]
---@return Anchor
function hat(rings) end
