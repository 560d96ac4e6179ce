import { Brambles, Bulwark, Whetted } from "./common";
import { Brace, Burning, DoubleOrNothing, Kindle, LuckyCoin, Torvald, Wren } from "./heroes";

define test "a strike deals the pot and ends the turn" {
  seat Wren;
  seat Torvald;

  :rolls(4, 5);
  :play("roll", "roll", "strike");
  :expect(:seat(1).health).toBe(51);
  :expect(:asked).toBe(1);
  :expectEvents("takes 9 damage", Brambles, "Wren takes 1 damage");
}

define test "the coin saves one large pot" {
  seat Wren;
  seat Torvald;

  :rolls(6, 6, 1, 1);
  :play("roll", "roll", "roll");
  :expect(:figure("pot")).toBe(14);
  :expect(:seat(0).has(LuckyCoin)).toBe(false);
  :play("roll");
  :expect([:figure("pot"), :asked]).toBe([0, 1]);
}

define test "a sore loser's bust can win the game" {
  seat Torvald;
  seat Wren { health 2; }

  :rolls(6, 1);
  :play("roll", "roll");
  :expect(:winners).toBe([0]);
}

define test "spells are paid from the pot, and burning lasts two turns" {
  seat Wren;
  seat Wren;

  :rolls(6, 1, 1, 1, 1);
  :play("roll", Kindle);
  :expect(:figure("pot")).toBe(1);
  :play("roll", "roll", "roll", "roll");
  :expect(:seat(1).health).toBe(53);
  :expect(:seat(1).has(Burning)).toBe(false);
}

define test "the coin is tossed once a turn" {
  seat Wren;
  seat Torvald;

  :rolls(2, 2);
  :play("roll", DoubleOrNothing);
  :expect(:figure("pot")).toBe(4);
  :expect(:moves).toBe(["roll", "strike"]);
}

define test "statuses of common words work as in any ruleset" {
  seat Torvald;
  seat Wren { has Whetted; }

  :rolls(2, 1, 2);
  :play("roll", Brace, "roll", "roll", "strike");
  :expect([:seat(0).health, :seat(1).health]).toBe([59, 59]);
  :expect(:seat(0).has(Bulwark)).toBe(false);
  :expect(:seat(1).find(Whetted).variable("usage")).toBe(1);
}
