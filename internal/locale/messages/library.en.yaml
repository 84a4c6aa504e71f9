audit.category_created: Created a category
audit.category_renamed: Renamed a category
audit.category_nested: Gave a category another parent
audit.category_reordered: Reordered a category
audit.category_archived: Archived a category
audit.category_restored: Restored a category
audit.category_merged: Merged a category
audit.category_unmerged: Took a merge back
audit.content_moved: Moved content
audit.content_released: Handed content back to events and rules
audit.category_rules_changed: Changed the category rules
