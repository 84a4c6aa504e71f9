package handlers

import (
	"net/http"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/views"
)

// recordID reads the path's :id.
func recordID(c echo.Context) int32 { return idIn(c.Param("id")) }

// idIn reads an id. What is no id gives 0, which no record has.
func idIn(text string) int32 {
	id, err := strconv.ParseInt(text, 10, 32)
	if err != nil {
		return 0
	}
	return int32(id)
}

// formName reads the field "name", and says what is wrong with it, if anything.
func formName(c echo.Context, f *views.Frame) (name, problem string) {
	name = strings.TrimSpace(event.Clean(c.FormValue("name")))
	if name == "" || utf8.RuneCountInString(name) > views.MaxNameLength {
		problem = f.T("settings.bad_name", "Most", views.MaxNameLength)
	}
	return name, problem
}

// statusFor gives the status of a form that is shown again with a problem, or with none.
func statusFor(problem string) int {
	if problem != "" {
		return http.StatusBadRequest
	}
	return http.StatusOK
}
