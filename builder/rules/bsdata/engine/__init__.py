"""Works out an army: its keywords, costs, stats, defaults and broken rules."""
