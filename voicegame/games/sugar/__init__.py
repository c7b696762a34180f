"""Game of Sugar: attack, heal and strike deals."""
