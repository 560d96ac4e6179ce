// The deck-building rules that the reference's cards do not state. Load this file as a pack after them.

// Resonances.
define deckRule { cards 331101, 331102; team cryo, cryo; }
define deckRule { cards 331201, 331202; team hydro, hydro; }
define deckRule { cards 331301, 331302; team pyro, pyro; }
define deckRule { cards 331401, 331402; team electro, electro; }
define deckRule { cards 331501, 331502; team anemo, anemo; }
define deckRule { cards 331601, 331602; team geo, geo; }
define deckRule { cards 331701, 331702; team dendro, dendro; }

// Cards of a nation or a faction.
define deckRule { cards 331801; team mondstadt, mondstadt; }
define deckRule { cards 331802; team liyue, liyue; }
define deckRule { cards 331803; team inazuma, inazuma; }
define deckRule { cards 331804; team sumeru, sumeru; }
define deckRule { cards 331805; team fontaine, fontaine; }
define deckRule { cards 331806; team natlan, natlan; }
define deckRule { cards 331807, 331721; team nodkrai, nodkrai; }
define deckRule { cards 332015; team monster, monster; }
define deckRule { cards 332016; team fatui, fatui; }

// Other forms of characters, and cards that only effects create although they can be discovered.
define deckRule { characters 1212, 6301, 6601, 6602, 6603, 6604, 6605, 6606; copies 0; }
define deckRule { cards 211, 121051; copies 0; }
