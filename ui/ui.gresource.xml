<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/kripke/Explorer">
    <file>kr-action-card.ui</file>
    <file>kr-actions-view.ui</file>
    <file>kr-announce-bar.ui</file>
    <file>kr-billboard.ui</file>
    <file>kr-bisimulation-view.ui</file>
    <file>kr-busy-bar.ui</file>
    <file>kr-classes-panel.ui</file>
    <file>kr-compare-view.ui</file>
    <file>kr-details-panel.ui</file>
    <file>kr-draw-panel.ui</file>
    <file>kr-explorer.ui</file>
    <file>kr-export-dialog.ui</file>
    <file>kr-formula-entry.ui</file>
    <file>kr-graph-view.ui</file>
    <file>kr-help-window.ui</file>
    <file>kr-key-button.ui</file>
    <file>kr-list-view.ui</file>
    <file>kr-name-popover.ui</file>
    <file>kr-neighbourhood-view.ui</file>
    <file>kr-outcome-card.ui</file>
    <file>kr-presenter.ui</file>
    <file>kr-reason-row.ui</file>
    <file>kr-request-form.ui</file>
    <file>kr-search-panel.ui</file>
    <file>kr-side-panel.ui</file>
    <file>kr-size-notice.ui</file>
    <file>kr-source-search.ui</file>
    <file>kr-source-view.ui</file>
    <file>kr-stage.ui</file>
    <file>kr-start-page.ui</file>
    <file>kr-step-row.ui</file>
    <file>kr-step-summary.ui</file>
    <file>kr-step-tools.ui</file>
    <file>kr-story-panel.ui</file>
    <file>kr-suggestion-bar.ui</file>
    <file>kr-sweep-view.ui</file>
    <file>kr-table-view.ui</file>
    <file>kr-why-panel.ui</file>
    <file>kr-window.ui</file>
    <file>kr-world-finder.ui</file>
    <file>kr-world-picker.ui</file>
    <file alias="gtk/help-overlay.ui">help-overlay.ui</file>
    <file alias="language-specs/kripke.lang">kripke.lang</file>
    <file>style.css</file>
  </gresource>
  <gresource prefix="/org/kripke/Explorer/icons/scalable/actions">
    <file>kr-compare-symbolic.svg</file>
    <file>kr-graph-symbolic.svg</file>
    <file>kr-link-symbolic.svg</file>
    <file>kr-sweep-symbolic.svg</file>
    <file>kr-unlink-symbolic.svg</file>
    <file>org.kripke.Explorer.svg</file>
  </gresource>
</gresources>
