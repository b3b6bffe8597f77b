"""What Now shows at each moment: a turn, a prompt, an outcome, a notice, or nothing going on."""
