package web

import "net/http"

func (s *server) categoryRoutes() []route {
	const library = projectPages + "/library"
	tree, one, content, rules := s.pages.CategoryTree(), s.pages.Category(), s.pages.ContentList(), s.pages.FilingRules()
	return []route{
		{http.MethodGet, library, s.admin, tree.Show, nil},
		{http.MethodPost, library, s.admin, tree.Submit, nil},
		{http.MethodGet, library + "/categories/:id", s.admin, one.Show, nil},
		{http.MethodPost, library + "/categories/:id", s.admin, one.Submit, nil},
		{http.MethodGet, library + "/content", s.admin, content.Show, nil},
		{http.MethodPost, library + "/content", s.admin, content.Submit, nil},
		{http.MethodGet, library + "/rules", s.admin, rules.Show, nil},
		{http.MethodPost, library + "/rules", s.admin, rules.Submit, nil},

		{http.MethodGet, projectAPI + "/categories", s.readKey, nil, s.api.Categories()},
		{http.MethodPost, projectAPI + "/categories", s.adminKey, nil, s.api.CreateCategory()},
		{http.MethodPatch, projectAPI + "/categories/:id", s.adminKey, nil, s.api.ChangeCategory()},
		{http.MethodPost, projectAPI + "/categories/:id/merge", s.adminKey, nil, s.api.MergeCategory()},
		{http.MethodPost, projectAPI + "/categories/:id/unmerge", s.adminKey, nil, s.api.UnmergeCategory()},
		{http.MethodGet, projectAPI + "/category-rules", s.readKey, nil, s.api.CategoryRules()},
		{http.MethodPut, projectAPI + "/category-rules", s.adminKey, nil, s.api.SetCategoryRules()},
		{http.MethodPost, projectAPI + "/category-rules/preview", s.readKey, nil, s.api.PreviewCategoryRules()},
		{http.MethodGet, projectAPI + "/contents", s.readKey, nil, s.api.Contents()},
		{http.MethodPost, projectAPI + "/contents/move", s.adminKey, nil, s.api.MoveContents()},
	}
}
