-- content_history_project_id_content_idx has the same columns.
DROP INDEX content_history_project_id_content_idx1;
