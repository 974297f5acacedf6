//! An engine as it is entered in a tournament.

use super::{error::ParticipantError, time_limit::Tolerances};
use crate::{ClientPolicy, EngineClient, EngineLauncher, EngineSpec, redact_address};

#[derive(Clone, Debug, PartialEq)]
pub struct Participant {
    pub name: String,
    pub spec: EngineSpec,
    /// A checksum of its program and of the files that it loads, if the launcher or its server provides one.
    pub build: Option<u32>,
}

impl Participant {
    /// Starts the engine, detects its protocol, validates `options` and runs a test search.
    pub async fn register(
        launcher: &dyn EngineLauncher,
        address: &str,
        options: Vec<(String, String)>,
    ) -> Result<Participant, ParticipantError> {
        let checksum = launcher.compute_checksum(address, &options);
        let policy = ClientPolicy::Match(Tolerances::default().to_match_limits());
        let client = EngineClient::connect(launcher, address, options, policy)
            .await
            .map_err(|cause| ParticipantError::SetupFailed { name: redact_address(address), cause })?;
        Ok(Participant {
            name: client.get_name(),
            spec: client.get_spec().clone(),
            build: checksum.or(client.get_identity().build),
        })
    }

    /// Fails if the files that the launcher would start now differ from those that were registered.
    pub(super) fn verify_files(&self, launcher: &dyn EngineLauncher) -> Result<(), ParticipantError> {
        self.verify_build(launcher.compute_checksum(&self.spec.address, &self.spec.options))
    }

    /// Fails if the running engine reports another name or build than it did when it was registered.
    pub(super) fn verify_identity(&self, client: &EngineClient) -> Result<(), ParticipantError> {
        let suffix = self.name.strip_prefix(&client.get_name());
        // `TournamentPlan::new` appends a number to names that occur twice.
        if !suffix.is_some_and(|suffix| suffix.is_empty() || suffix.starts_with(" #")) {
            return Err(ParticipantError::BuildChanged { name: self.name.clone() });
        }
        self.verify_build(client.get_identity().build)
    }

    fn verify_build(&self, actual: Option<u32>) -> Result<(), ParticipantError> {
        if self.build.zip(actual).is_some_and(|(expected, actual)| expected != actual) {
            return Err(ParticipantError::BuildChanged { name: self.name.clone() });
        }
        Ok(())
    }
}
