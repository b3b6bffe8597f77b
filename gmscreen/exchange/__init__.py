"""Import and export. Readers yield records, and the mappings in `resources/mappings` say what their fields mean."""
