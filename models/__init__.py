"""What is stored: entities, the store, migrations, queries, backup and export."""
