package web

import "net/http"

func (s *server) categoryRoutes() []route {
	return []route{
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
