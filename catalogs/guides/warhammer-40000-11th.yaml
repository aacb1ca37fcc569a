# Warhammer 40,000 is by Games Workshop. This guide is ours.
guide: ["Warhammer 40,000 11th Edition", sys-352e-adc2-7639-d610]
like: Warhammer 40,000 10th Edition

# Cover now makes a shot harder to hit with, and leaves the save alone. Stealth gives cover.
attack:
  hit:
    roll: = dice(1, 6) + (has('heavy') and situation('stationary'))
    at-least: >
      = first(bs, ws) + (has('ranged') and not has('ignores-cover') and not has('psychic')
      and (situation('cover') or target.has('stealth')))
  save:
    at-least: >
      = min(first(target.sv, 7) - first(ap, 0),
      first(target.inv, 7), first(target.inv_ranged if has('ranged') else target.inv_melee, 7))
  keywords: {psychic: }
