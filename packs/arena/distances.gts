/** An attacker that is nearer than this can be pricked by thorns, or stunned by a parry. */
export const ARMS_LENGTH = 3.5;
