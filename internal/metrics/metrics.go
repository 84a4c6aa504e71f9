// Package metrics tells Prometheus how a server is doing.
package metrics

import (
	"context"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/turnout-analytics/turnout/internal/app"
)

// scrapeTimeout is well within Prometheus's own, so that a silent database shows as one that is down.
const scrapeTimeout = 4 * time.Second

// Watch gives a handler that counts the requests that it passes on to next, and one that serves /metrics.
func Watch(ctx context.Context, a *app.App, next http.Handler) (counted, metrics http.Handler) {
	requests := prometheus.NewCounterVec(prometheus.CounterOpts{
		Name: "turnout_http_requests_total", Help: "Requests answered, by route and status.",
	}, []string{"route", "code"})
	seconds := prometheus.NewHistogramVec(prometheus.HistogramOpts{
		Name: "turnout_http_request_duration_seconds", Help: "The time to answer a request, by route.",
		Buckets: []float64{.005, .025, .1, .25, 1, 5, 30},
	}, []string{"route"})
	registry := prometheus.NewRegistry()
	registry.MustRegister(requests, seconds, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		unchecked(func(out chan<- prometheus.Metric) { scrape(out).all(ctx, a) }))

	// The pattern, unlike the path, has no ids or tokens in it, and few values.
	route := promhttp.WithLabelFromRequest("route", func(r *http.Request) string { return r.Pattern })
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4}))
	return promhttp.InstrumentHandlerCounter(requests, promhttp.InstrumentHandlerDuration(seconds, next, route), route), mux
}

// unchecked is a collector that describes nothing ahead, since its metrics come and go with the database.
type unchecked func(chan<- prometheus.Metric)

func (unchecked) Describe(chan<- *prometheus.Desc)       {}
func (u unchecked) Collect(out chan<- prometheus.Metric) { u(out) }

// scrape takes the figures that are read when they are asked for.
type scrape chan<- prometheus.Metric

// add takes labels as names and values in turn.
func (s scrape) add(kind prometheus.ValueType, name, help string, value float64, labels ...string) {
	var names, values []string
	for i := 0; i < len(labels); i += 2 {
		names, values = append(names, labels[i]), append(values, labels[i+1])
	}
	s <- prometheus.MustNewConstMetric(prometheus.NewDesc("turnout_"+name, help, names, nil), kind, value, values...)
}

func (s scrape) all(ctx context.Context, a *app.App) {
	for _, total := range a.Ingester.Tally.Totals() {
		s.add(prometheus.CounterValue, "events_total", "Events that reached this process, by their way in and what became of them.",
			float64(total.Count), "way", total.Way, "outcome", total.Outcome)
	}
	for name, pool := range a.DB.Pools() {
		s.add(prometheus.GaugeValue, "connections_in_use", "Connections to PostgreSQL that are at work.", float64(pool.AcquiredConns()), "pool", name)
		s.add(prometheus.CounterValue, "connection_wait_seconds_total", "Time spent waiting for a connection.", pool.EmptyAcquireWaitTime().Seconds(), "pool", name)
	}
	if a.Reporter.ClickHouse != nil {
		o := a.Reporter.ClickHouse.Outcomes()
		for outcome, count := range map[string]int64{"answered": o.Answered, "unsuited": o.Unsuited, "behind": o.Behind, "failed": o.Failed} {
			s.add(prometheus.CounterValue, "clickhouse_queries_total", "Queries put to ClickHouse. PostgreSQL took all that it has not answered.", float64(count), "outcome", outcome)
		}
	}
	up := 1.0
	if err := s.database(ctx, a); err != nil {
		up = 0
		a.Log.WarnContext(ctx, "some metrics could not be read", "error", err)
	}
	s.add(prometheus.GaugeValue, "database_up", "1 if PostgreSQL answered this scrape.", up)
}

// database reads what is the same for all processes, so that any of them shows a builder that has stopped.
func (s scrape) database(ctx context.Context, a *app.App) error {
	ctx, cancel := context.WithTimeout(ctx, scrapeTimeout)
	defer cancel()
	projects, err := a.DB.Projects(ctx)
	if err != nil {
		return err
	}
	for _, project := range projects {
		backlog, err := a.DB.Backlog(ctx, project.ID)
		if err != nil {
			return err
		}
		s.add(prometheus.GaugeValue, "builder_lag_seconds", "How long the oldest event that answers do not yet show has waited.", backlog.Lag.Seconds(), "project", project.Slug)
		s.add(prometheus.GaugeValue, "builder_pending", "Pieces of work that answers do not yet show.", float64(backlog.Pending), "project", project.Slug)
	}
	bytes, failedJobs, err := a.DB.Vitals(ctx)
	if err == nil {
		s.add(prometheus.GaugeValue, "database_bytes", "The size of the database.", float64(bytes))
		s.add(prometheus.GaugeValue, "jobs_failed", "Scheduled jobs that have failed within the last hour.", float64(failedJobs))
	}
	return err
}
