export const isMan = (player: Player) => player.gender === Gender.Male || player.gender === Gender.Bigender;
