"""What a sheet says, as plain values with no Qt. Only this part of `sheet` asks the rules about a character."""
