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
nav.library: Library
library.categories: Categories
library.categories_hint: Choose a category to rename, nest, merge or archive it. All history follows at once.
library.content: Content
library.rules: Rules
library.name: Name
library.order: Order
library.new_category: New category
library.parent: Inside
library.top_level: (Top level)
library.choose: Choose…
library.any: All
library.add: Add
library.save: Save
library.open: Open {{.Name}}
library.move_up: "Move up: {{.Name}}"
library.move_down: "Move down: {{.Name}}"
library.remove: "Remove: {{.Name}}"
library.no_categories: No categories yet
library.no_categories_hint: Add one above. One that an upload names appears here by itself.
library.unfiled:
  one: "{{.Count}} piece of content has no category"
  other: "{{.Count}} pieces of content have no category"
library.details: Name and place
library.details_hint: After a new name, events that use the old one still count here.
library.former_names: "Former names: {{.Names}}"
library.see_content: See its content
library.see_numbers: See its numbers
library.merge: Merge
library.merge_hint: Its content, history and subcategories go to the other category, as do new events that name it.
library.merge_into: Merge into
library.merged_into: Merged into {{.Name}}
library.merged_here: "Merged into this one:"
library.unmerge: Undo the merge
library.unmerge_hint: Undoing the merge brings back its content and history, but not its subcategories.
library.archive: Archive
library.archived: Archived
library.archive_hint: An archived category and its subcategories are no longer offered as choices. Their content and numbers stay.
library.restore: Restore
library.part_of: Part of
library.includes: Includes
library.own_only: Without its subcategories
library.search_in: Title, uploader or id
library.filed_by: Filed
library.by_none: No category
library.by_admin: By an admin
library.by_event: By an event
library.by_rule: By a rule
library.found:
  one: "{{.Count}} piece of content"
  other: "{{.Count}} pieces of content"
library.no_content: No content found
library.no_content_hint: Try a wider search. Content appears here once an event names it.
library.move_to: Move to
library.release: (Leave it to events and rules)
library.move_ticked: Move selected
library.move_all: Move all {{.Count}}
library.none_chosen: Select the content to move, and choose a category.
library.new_rule: New rule
library.rules_hint: A rule files content whose events name no category, past and future. It sees the title, uploader and URL sent with an upload or update.
library.rules_order: The first rule that matches decides.
library.rule: Rule
library.rule_field: Field
library.rule_op: Test
library.rule_value: Text
library.rule_to: File under
library.field_title: Title
library.field_uploader: Uploader
library.field_url: URL
library.op_contains: contains
library.op_starts_with: starts with
library.op_is: is
library.op_matches: matches the pattern
library.test_contains: "{{.Field}} contains “{{.Value}}”"
library.test_starts_with: "{{.Field}} starts with “{{.Value}}”"
library.test_is: "{{.Field}} is “{{.Value}}”"
library.test_matches: "{{.Field}} matches the pattern “{{.Value}}”"
library.preview: Preview
library.would_file:
  one: This rule would file {{.Count}} piece of content under {{.Name}}. It is not saved yet.
  other: This rule would file {{.Count}} pieces of content under {{.Name}}. It is not saved yet.
library.no_rules: No rules yet
library.no_rules_hint: Preview one above to see what it would file.
library.done_saved: Saved.
library.done_created: The category was added.
library.done_moved:
  one: Moved {{.Count}} piece of content.
  other: Moved {{.Count}} pieces of content.
