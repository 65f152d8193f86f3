-- A garment may read the globals that the annotations declare, and a few of Lua's own.
local names = { "assert", "error", "ipairs", "math", "type" }
for line in io.lines("schemas/vocabulary-1.lua") do
    names[#names + 1] = line:match("^function ([%w_]+)") or line:match("^([%w_]+) =")
end

std = { read_globals = names }
files["schemas"] = { globals = names, unused_args = false }
