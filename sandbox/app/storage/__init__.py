"""What the game keeps for the player from one sitting to the next."""
